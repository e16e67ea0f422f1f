# The Python package. A wheel takes only the extension from here; any other build puts the whole
# package, ready to import, in python/sepset of the build folder.
find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "sepset needs Python 3.10 or later with its headers. "
                      "On Debian or Ubuntu, run\n  sudo apt-get install python3-dev")
endif()
execute_process(
  COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS python/bindings/*.cpp)
nanobind_add_module(sepset_python NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS ${binding_sources})
set_target_properties(sepset_python PROPERTIES OUTPUT_NAME _core)
unite_by_folder(sepset_python)
target_compile_definitions(sepset_python PRIVATE SEPSET_VERSION="${PROJECT_VERSION}")
target_include_directories(sepset_python PRIVATE python)
target_link_libraries(sepset_python PRIVATE sepset_cli)
if(NOT APPLE AND NOT WIN32)
  target_link_options(sepset_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS sepset_python LIBRARY DESTINATION sepset)
else()
  set(python_package ${PROJECT_BINARY_DIR}/python/sepset)
  set_target_properties(sepset_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${python_package})
  file(GLOB python_sources CONFIGURE_DEPENDS python/sepset/*.py python/sepset/*.pyi
       python/sepset/py.typed)
  file(MAKE_DIRECTORY ${python_package})
  foreach(source ${python_sources})
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${python_package}/${name} COPY_ON_ERROR SYMBOLIC)
  endforeach()
endif()
