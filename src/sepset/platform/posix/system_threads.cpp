#include "sepset/platform/system_threads.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <thread>

#include "sepset/platform/threads.hpp"

namespace sepset {

int usable_processors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool call_in_forked_child(void (*handler)()) {
  return pthread_atfork(nullptr, nullptr, handler) == 0;
}

void require_room_for_thread() {
  constexpr std::size_t kFirstAllocations = std::size_t{1} << 20;
  pthread_attr_t defaults;
  if (pthread_attr_init(&defaults) != 0) throw std::bad_alloc();
  std::size_t stack = 0;
  pthread_attr_getstacksize(&defaults, &stack);
  pthread_attr_destroy(&defaults);
  const std::size_t bytes = stack + kFirstAllocations;
  void* const room = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, bytes);
}

}  // namespace sepset
