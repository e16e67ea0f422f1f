#include "sepset/run/context.hpp"

#include <oneapi/tbb.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "sepset/run/idle_workers.hpp"

namespace sepset {
namespace {

// A forked child has the thread pool's locks and records, but not its threads. So it works alone.
bool pool_was_lost = false;

// Of the `parallel_for` whose task this thread is running: the workers that found no task left.
thread_local const std::atomic<int>* idle_workers = nullptr;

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
  std::atomic<int> idle = 0;
  const auto work = [&](int worker) {
    const std::atomic<int>* outer = std::exchange(idle_workers, &idle);
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index, worker);
    } catch (...) {
      next = count;
      task_failed = true;
      idle_workers = outer;
      throw;
    }
    idle_workers = outer;
    ++idle;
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

void share_with_idle_workers(std::size_t count,
                             const std::function<void(std::size_t, std::size_t)>& part) {
  constexpr std::size_t kLeastPart = 4;
  const std::size_t helpers = idle_workers == nullptr ? 0 : idle_workers->load();
  const std::size_t parts = std::min(helpers + 1, count / kLeastPart);
  if (parts <= 1) return part(0, count);
  // Isolated, since the waiting thread must not start a task that reuses its scratch memory.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        std::size_t{0}, parts,
        [&](std::size_t i) {
          part(i * count / parts, (i + 1) * count / parts - i * count / parts);
        },
        tbb::simple_partitioner());
  });
}

}  // namespace sepset
