# With CMAKE_UNITY_BUILD, each folder of a target is one translation unit. The compiler and
# clang-tidy spend most of their time on headers, which they then read once a folder. So names in
# the anonymous namespaces of one folder must differ.
function(unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    # A Highway kernel includes itself once for each instruction set, and must stand alone.
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target")
    if(NOT includes_itself)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
