#include "sepset/platform/threads.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <new>

#ifdef SEPSET_HAS_TBB
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <map>
#else
#include <sched.h>

#include <algorithm>

#include "sepset/platform/thread_pool.hpp"
#endif

namespace sepset {
namespace {

bool threads_were_lost = false;

void watch_for_forks() {
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { threads_were_lost = true; });
}

}  // namespace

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

#ifdef SEPSET_HAS_TBB

int available_threads() {
  if (threads_were_lost) return 1;
  static const int processors = tbb::info::default_concurrency();
  return processors;
}

void run_on_threads(int count, const std::function<void(int)>& work) {
  watch_for_forks();
  thread_local std::map<int, tbb::task_arena> arenas;
  arenas.try_emplace(count, count).first->second.execute([&] {
    tbb::parallel_for(0, count, work, tbb::simple_partitioner());
  });
}

void run_on_idle_threads(int count, const std::function<void(int)>& work) {
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, count, work, tbb::simple_partitioner()); });
}

#else

namespace {

int count_processors() {
#ifdef __SANITIZE_THREAD__
  return 3;  // on any machine, so that tasks always meet
#elif defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// Never destroyed: a forked child could not join its threads.
ThreadPool& shared_pool() {
  static auto* const pool = new ThreadPool;
  return *pool;
}

}  // namespace

int available_threads() {
  if (threads_were_lost) return 1;
  static const int processors = count_processors();
  return processors;
}

void run_on_threads(int count, const std::function<void(int)>& work) {
  watch_for_forks();
  shared_pool().grow_to(count - 1);
  shared_pool().run(count, work);
}

void run_on_idle_threads(int count, const std::function<void(int)>& work) {
  shared_pool().run(count, work);
}

#endif

}  // namespace sepset
