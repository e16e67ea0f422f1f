# Chooses the back end of platform/threads.cpp. ThreadSanitizer gets the plain one, as it cannot see
# how an installed oneTBB orders its tasks.
find_package(Threads REQUIRED)
target_link_libraries(sepset PRIVATE Threads::Threads)

set(sepset_uses_tbb FALSE)
if(SEPSET_TBB AND NOT SEPSET_SANITIZE STREQUAL thread)
  find_package(TBB 2021 QUIET)
  if(TBB_FOUND)
    set(sepset_uses_tbb TRUE)
    target_link_libraries(sepset PRIVATE TBB::tbb)
    set_property(SOURCE src/sepset/platform/threads.cpp PROPERTY COMPILE_DEFINITIONS SEPSET_HAS_TBB)
  endif()
endif()
