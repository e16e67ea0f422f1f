# Finds the required libraries. If any is missing, the error names the command that supplies them all.
foreach(package Boost CLI11 Eigen3 fmt nlohmann_json pugixml ZLIB)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()

# Of Highway, only the headers: see kernels/kernels.cpp.
find_path(HIGHWAY_HEADERS hwy/highway.h)
if(NOT HIGHWAY_HEADERS)
  list(APPEND missing Highway)
endif()

if(missing)
  file(STRINGS scripts/packages.txt packages REGEX "^build ")
  list(TRANSFORM packages REPLACE "^build " "")
  list(JOIN packages " " packages)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "sepset needs the development files of: ${missing}. "
                      "On Debian or Ubuntu, run\n  sudo apt-get install ${packages}\n"
                      "Elsewhere, install your system's versions of those packages.")
endif()
