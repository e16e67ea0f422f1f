# A project that uses an installed sepset: cmake -B build -DCMAKE_PREFIX_PATH=<its prefix>
cmake_minimum_required(VERSION 3.22)
project(examples LANGUAGES CXX)

find_package(sepset REQUIRED)

foreach(name learning separation)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE sepset::sepset)
endforeach()
