cmake_minimum_required(VERSION 3.22)
project(sepset VERSION 0.1.0 LANGUAGES CXX)

option(SEPSET_TESTS "Build the tests" OFF)
option(SEPSET_PYTHON "Build the Python package" OFF)
option(SEPSET_R "Build the compiled part of the R package" OFF)
option(SEPSET_BENCHMARKS "Build the drivers of the benchmarks" OFF)
option(SEPSET_TBB "Run threads on oneTBB, if it is installed" ON)
option(SEPSET_CBC "Analyse imsets with the solver Cbc, if it is installed" ON)
option(SEPSET_QUICK_BUILD "Shorten a unity build from nothing; see cmake/quick_build.cmake" OFF)
set(SEPSET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/system.cmake)
if(SEPSET_SANITIZE)
  add_compile_options(-fsanitize=${SEPSET_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SEPSET_SANITIZE})
endif()

include(cmake/dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/sepset/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/sepset/platform/${other_system}/")
add_library(sepset STATIC ${library_sources})
add_library(sepset::sepset ALIAS sepset)
target_compile_features(sepset PUBLIC cxx_std_20)
target_include_directories(sepset SYSTEM PRIVATE ${HIGHWAY_HEADERS})
target_include_directories(sepset SYSTEM PRIVATE ${FAST_FLOAT_HEADERS} ${UTF8PROC_HEADERS})
target_link_libraries(sepset PRIVATE ${UTF8PROC_LIBRARY} ${iconv_library})
target_include_directories(sepset PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                         $<INSTALL_INTERFACE:include>)
target_link_libraries(
  sepset
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE pugixml::pugixml ZLIB::ZLIB $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:Eigen3::Eigen>)
include(cmake/threads.cmake)
include(cmake/cbc.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sepset_cli STATIC ${cli_sources})
target_compile_definitions(sepset_cli PRIVATE SEPSET_VERSION="${PROJECT_VERSION}")
target_link_libraries(sepset_cli PUBLIC sepset PRIVATE CLI11::CLI11)

add_executable(sepset_program src/cli/main.cpp)
set_target_properties(sepset_program PROPERTIES OUTPUT_NAME sepset)
target_link_libraries(sepset_program PRIVATE sepset_cli)

include(cmake/unity.cmake)
unite_by_folder(sepset)
unite_by_folder(sepset_cli)

if(SEPSET_QUICK_BUILD)
  include(cmake/quick_build.cmake)
endif()

include(cmake/report_page.cmake)
embed_report_page(sepset)

if(SEPSET_PYTHON)
  include(cmake/python.cmake)
endif()
if(SEPSET_R)
  include(cmake/r.cmake)
endif()
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()

if(SEPSET_BENCHMARKS)
  foreach(driver api_calls counting loading separation_queries)
    add_executable(${driver} bench/${driver}.cpp)
    target_link_libraries(${driver} PRIVATE sepset)
  endforeach()
  # It replaces run/context.cpp, with which a unity build joins the rest of that folder.
  add_executable(many_threads bench/many_threads.cpp src/sepset/run/cancellation.cpp)
  target_link_libraries(many_threads PRIVATE sepset_cli)
endif()

if(SEPSET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
