# Shared by the toolchains of scripts/platforms. That script gathers each one's libraries under
# FOREIGN_ROOT/usr, and none of this machine's may be found in their place.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FOREIGN_ROOT)
list(APPEND CMAKE_FIND_ROOT_PATH ${FOREIGN_ROOT}/usr)
list(APPEND CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ZLIB_USE_STATIC_LIBS ON)
