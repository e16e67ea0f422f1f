# Shortens a unity build from nothing. clang-tidy cannot read GCC's precompiled headers, and a
# compiler cache gains little from them, so this is an option.
target_precompile_headers(
  sepset PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <functional> <map> <memory> <mutex>
  <numeric> <optional> <set> <span> <string> <unordered_map> <vector> <fmt/core.h>)

# These folders pass options, messages and results along, and take a small share of any run. No
# lower level than -O1 is safe: the linker may use a folder's copy of a template for all folders.
function(optimise_lightly target)
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
                 APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

optimise_lightly(sepset src/sepset/api src/sepset/imsets src/sepset/io/formats
                 src/sepset/io/knowledge src/sepset/io/render src/sepset/io/results
                 src/sepset/platform src/sepset/platform/posix)
optimise_lightly(sepset_cli src/cli)
