# The compiled part of the R package, as sepset.so or sepset.dll in r-package/ of the build folder.
# r/src/Makefile builds it, or takes it from there.
set(SEPSET_R_GLUE ${PROJECT_SOURCE_DIR}/r/src CACHE PATH "The folder src of the R package")
find_program(SEPSET_RSCRIPT Rscript)
execute_process(
  COMMAND ${SEPSET_RSCRIPT} -e
          "cat(R.home('include'), paste0(find.package('cpp11'), '/include'), sep = ';')"
  OUTPUT_VARIABLE r_headers
  RESULT_VARIABLE r_failed)
if(r_failed)
  message(FATAL_ERROR "sepset needs R with the package cpp11. "
                      "On Debian or Ubuntu, run\n  sudo apt-get install r-cran-cpp11")
endif()

file(GLOB glue_sources CONFIGURE_DEPENDS ${SEPSET_R_GLUE}/glue/*.cpp)
add_library(sepset_r MODULE ${glue_sources})
set_target_properties(
  sepset_r PROPERTIES PREFIX "" OUTPUT_NAME sepset CXX_VISIBILITY_PRESET hidden
                      UNITY_BUILD_BATCH_SIZE 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/r-package)
target_compile_definitions(sepset_r PRIVATE SEPSET_VERSION="${PROJECT_VERSION}" R_NO_REMAP
                                            STRICT_R_HEADERS)
target_include_directories(sepset_r PRIVATE ${SEPSET_R_GLUE})
# These come last, since cpp11 brings an old copy of fmt.
list(TRANSFORM r_headers PREPEND -idirafter)
target_compile_options(sepset_r PRIVATE ${r_headers})
target_link_libraries(sepset_r PRIVATE sepset)
# The glue only passes values along.
target_compile_options(sepset_r PRIVATE $<$<CONFIG:Release>:-O1>)

# R's own functions come from the process that loads the module, except on Windows.
if(WIN32)
  cmake_path(GET SEPSET_RSCRIPT PARENT_PATH r_programs)
  target_link_directories(sepset_r PRIVATE ${r_programs} ${r_programs}/x64)
  target_link_libraries(sepset_r PRIVATE R)
elseif(APPLE)
  target_link_options(sepset_r PRIVATE LINKER:-undefined,dynamic_lookup)
else()
  target_link_options(sepset_r PRIVATE LINKER:--exclude-libs,ALL)
endif()
