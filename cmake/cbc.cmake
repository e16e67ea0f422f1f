# Finds the optional solver Cbc for imsets/linear_program.cpp, which loads it on first use.
target_link_libraries(sepset PRIVATE ${CMAKE_DL_LIBS})
if(NOT SEPSET_CBC)
  return()
endif()

find_path(CBC_INCLUDE_DIR Cbc_C_Interface.h PATH_SUFFIXES coin coin-or cbc/coin)
find_path(CLP_INCLUDE_DIR Clp_C_Interface.h PATH_SUFFIXES coin coin-or clp/coin)
find_path(COIN_INCLUDE_DIR Coin_C_defines.h PATH_SUFFIXES coin coin-or coinutils/coin)
find_library(CBC_LIBRARY CbcSolver)
find_library(CLP_LIBRARY Clp)
if(NOT (CBC_INCLUDE_DIR AND CLP_INCLUDE_DIR AND COIN_INCLUDE_DIR AND CBC_LIBRARY AND CLP_LIBRARY))
  message(NOTICE "Cbc was not found, so this sepset will not analyse imsets.")
  return()
endif()

set(cbc_definitions SEPSET_HAS_CBC)
if(SKBUILD OR NOT CMAKE_OBJDUMP)
  set(cbc_headers "")
else()
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${CBC_LIBRARY} OUTPUT_VARIABLE cbc_headers ERROR_QUIET)
endif()
# The library is loaded by the name that a linker would record, which differs between systems. Where
# there is none it is linked, as it is in a wheel, which carries only what it is linked with.
if(cbc_headers MATCHES "SONAME +([^ \n]+)")
  set(cbc_name ${CMAKE_MATCH_1})
  cmake_path(GET CBC_LIBRARY PARENT_PATH cbc_folder)
  if(NOT cbc_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set(cbc_name ${cbc_folder}/${cbc_name})
  endif()
  list(APPEND cbc_definitions SEPSET_CBC_LIBRARY="${cbc_name}")
else()
  target_link_libraries(sepset PRIVATE ${CBC_LIBRARY} ${CLP_LIBRARY})
endif()

set(cbc_folders ${CBC_INCLUDE_DIR} ${CLP_INCLUDE_DIR} ${COIN_INCLUDE_DIR})
list(REMOVE_DUPLICATES cbc_folders)
list(TRANSFORM cbc_folders PREPEND -isystem)
set_source_files_properties(
  src/sepset/imsets/linear_program.cpp
  PROPERTIES COMPILE_DEFINITIONS "${cbc_definitions}" COMPILE_OPTIONS "${cbc_folders}")
