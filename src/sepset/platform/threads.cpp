#include "sepset/platform/threads.hpp"

#include "sepset/platform/system_threads.hpp"

#ifdef SEPSET_HAS_TBB
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <map>
#else
#include "sepset/platform/thread_pool.hpp"
#endif

namespace sepset {
namespace {

bool threads_were_lost = false;

void watch_for_forks() {
  [[maybe_unused]] static const bool once = call_in_forked_child([] { threads_were_lost = true; });
}

}  // namespace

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
#else
  return usable_processors();
#endif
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
