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

# Not every system has CMake packages of these two.
find_path(FAST_FLOAT_HEADERS fast_float/fast_float.h)
find_path(UTF8PROC_HEADERS utf8proc.h)
find_library(UTF8PROC_LIBRARY utf8proc)
if(NOT FAST_FLOAT_HEADERS)
  list(APPEND missing fast_float)
endif()
if(NOT UTF8PROC_HEADERS OR NOT UTF8PROC_LIBRARY)
  list(APPEND missing utf8proc)
endif()
if(WIN32 AND NOT UTF8PROC_LIBRARY MATCHES "\\.dll\\.a$")
  add_compile_definitions(UTF8PROC_STATIC)
endif()

# glibc has iconv within it, and Windows has its code pages.
if(NOT WIN32)
  find_package(Iconv QUIET)
  if(NOT Iconv_FOUND)
    list(APPEND missing iconv)
  elseif(NOT Iconv_IS_BUILT_IN)
    set(iconv_library ${Iconv_LIBRARIES})
    include_directories(SYSTEM ${Iconv_INCLUDE_DIRS})
  endif()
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
