#include "sepset/platform/system_threads.hpp"

#include <algorithm>
#include <thread>

#ifdef __GLIBCXX__
#include <cxxabi.h>
#endif

#include "sepset/platform/threads.hpp"

namespace sepset {
namespace {

#ifdef __GLIBCXX__
// When a thread ends, MinGW's GCC frees its `thread_local` objects and runs their destructors, in
// the order in which the process first asked for each service (GCC's bug 83562). Asking for a
// destructor before any such object exists puts the two in the right order.
[[gnu::constructor(101)]] void destroy_thread_locals_before_freeing_them() {
  abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}
#endif

}  // namespace

int usable_processors() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// Windows has no fork.
bool call_in_forked_child(void (* /*handler*/)()) { return true; }

// Windows reports a lack of room when the thread is started.
void require_room_for_thread() {}

}  // namespace sepset
