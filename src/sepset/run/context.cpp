#include "sepset/run/context.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <map>

namespace sepset {
namespace {

// A forked child has the thread pool's locks and records, but not its threads. So it works alone.
bool pool_was_lost = false;

void watch_for_forks() {
  [[maybe_unused]] static const int once =
      pthread_atfork(nullptr, nullptr, [] { pool_was_lost = true; });
}

}  // namespace

int Context::workers() const {
  if (threads == 1 || pool_was_lost) return 1;
  static const int cores = tbb::info::default_concurrency();
  return threads > 0 ? std::min(threads, cores) : cores;
}

void Context::parallel_for(std::size_t count,
                           const std::function<void(std::size_t, int)>& task) const {
  const int width = count <= 1 ? 1 : workers();
  if (width == 1) {
    for (std::size_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  // Tasks differ widely in cost, so each worker takes the next one instead of a fixed range.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> task_failed = false;
  const auto work = [&](int worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index, worker);
    } catch (...) {
      next = count;
      task_failed = true;
      throw;
    }
  };
  watch_for_forks();
  thread_local std::map<int, tbb::task_arena> arenas;
  try {
    arenas.try_emplace(width, width).first->second.execute([&] {
      tbb::parallel_for(0, width, work, tbb::simple_partitioner());
    });
  } catch (const std::runtime_error& error) {
    if (task_failed) throw;
    fail("out of memory or processes for another thread ({}); give --threads 1", error.what());
  }
}

}  // namespace sepset
