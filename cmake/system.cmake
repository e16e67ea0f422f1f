# What differs between compilers, processors and operating systems.
if(MSVC)
  message(FATAL_ERROR "sepset needs GCC or Clang. On Windows use MinGW, which MSYS2 and Rtools have.")
endif()

add_compile_options(-Wall -Wextra)
if(NOT APPLE AND NOT WIN32)
  add_compile_options(-fno-semantic-interposition)
endif()
add_compile_options(-fno-math-errno -fopenmp-simd)

# Compilers fuse a product and a sum where the processor can, which rounds otherwise than on x86-64.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-ffp-contract=off)
endif()

# The folder of platform/ that is left out.
if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # A folder that is compiled as one unit has more sections than a plain object file holds.
  add_compile_options(-Wa,-mbig-obj)
  # kernels/kernels.cpp says why AVX needs this.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move SEPSET_UNALIGNED_VECTOR_MOVES)
  if(SEPSET_UNALIGNED_VECTOR_MOVES)
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    add_compile_definitions(SEPSET_UNALIGNED_VECTOR_MOVES)
  endif()
endif()

# Threads get the stack that they have on Linux.
if(MINGW)
  add_link_options(LINKER:--stack,8388608)
endif()
