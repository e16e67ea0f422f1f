# A project that uses an installed sepset: cmake -B build -DCMAKE_PREFIX_PATH=<its prefix>
cmake_minimum_required(VERSION 3.22)
project(separation LANGUAGES CXX)

find_package(sepset REQUIRED)

add_executable(separation separation.cpp)
target_link_libraries(separation PRIVATE sepset::sepset)
