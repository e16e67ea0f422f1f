# One test program; tests/<folder>/<name>_test.cpp tests src/sepset/<folder>/<name>.cpp.
find_package(GTest REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(sepset_tests ${test_sources})
target_include_directories(sepset_tests PRIVATE .)
target_compile_options(sepset_tests PRIVATE $<$<CONFIG:Release>:-O1>)
unite_by_folder(sepset_tests)
target_compile_definitions(sepset_tests PRIVATE SEPSET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sepset_tests PRIVATE sepset GTest::gtest_main)

# The program that platform/process_test.cpp runs, through the emulator if there is one.
add_executable(stand_in platform/stand_in.cpp)
target_link_libraries(stand_in PRIVATE sepset)
add_dependencies(sepset_tests stand_in)
set(stand_in ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:stand_in>)
list(JOIN stand_in "\",\"" stand_in)
target_compile_definitions(sepset_tests PRIVATE SEPSET_STAND_IN="${stand_in}")

# Compiled in every build, so that the linters see it; scripts/fuzz makes the program.
add_library(fuzz_entry OBJECT fuzz/entry.cpp)
target_include_directories(fuzz_entry PUBLIC .)
target_link_libraries(fuzz_entry PUBLIC sepset)
if(SEPSET_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer support/parsers.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

if(SEPSET_SANITIZE STREQUAL thread)
  file(GLOB thread_test_sources CONFIGURE_DEPENDS platform/thread*_test.cpp run/*_test.cpp)
  add_executable(thread_tests ${thread_test_sources} support/data.cpp support/graphs.cpp)
  target_include_directories(thread_tests PRIVATE .)
  target_link_libraries(thread_tests PRIVATE sepset GTest::gtest_main)
endif()
