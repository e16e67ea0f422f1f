# Clang with libc++, the compiler and standard library of macOS.
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
set(llvm ${FOREIGN_ROOT}/usr/lib/llvm-19)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
set(CMAKE_CXX_FLAGS_INIT "-stdlib++-isystem ${llvm}/include/c++/v1 -DBOOST_NO_CXX98_FUNCTION_BASE")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-stdlib=libc++ -L${llvm}/lib -Wl,--disable-new-dtags,-rpath,${llvm}/lib")
