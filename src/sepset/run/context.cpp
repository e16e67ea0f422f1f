#include "sepset/run/context.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "sepset/platform/threads.hpp"
#include "sepset/run/idle_workers.hpp"

namespace sepset {
namespace {

// Of the `parallel_for` whose task this thread is running: the workers that found no task left.
thread_local const std::atomic<int>* idle_workers = nullptr;

}  // namespace

int Context::workers() const {
  if (threads == 1) return 1;
  return threads > 0 ? std::min(threads, available_threads()) : available_threads();
}

void Context::parallel_for(std::size_t count,
                           const std::function<void(std::size_t, int)>& task) const {
  const int width = count <= 1 ? 1 : workers();
  if (width == 1) {
    for (std::size_t index = 0; index < count; ++index) {
      throw_if_cancelled();
      task(index, 0);
    }
    return;
  }
  // Tasks differ widely in cost, so each worker takes the next one instead of a fixed range.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> task_failed = false;
  std::atomic<int> idle = 0;
  const std::atomic<bool>& cancellation = CancellationScope::flag();
  const auto work = [&](int worker) {
    const CancellationScope scope(cancellation);
    const std::atomic<int>* outer = std::exchange(idle_workers, &idle);
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        throw_if_cancelled();
        task(index, worker);
      }
    } catch (...) {
      next = count;
      task_failed = true;
      idle_workers = outer;
      throw;
    }
    idle_workers = outer;
    ++idle;
  };
  try {
    run_on_threads(width, work);
  } catch (const std::runtime_error& error) {
    if (task_failed) throw;
    fail(ErrorKind::environment,
         "out of memory or processes for another thread ({}); give --threads 1", error.what());
  }
}

void share_with_idle_workers(std::size_t count,
                             const std::function<void(std::size_t, std::size_t)>& part) {
  constexpr std::size_t kLeastPart = 4;
  const std::size_t helpers = idle_workers == nullptr ? 0 : idle_workers->load();
  const std::size_t parts = std::min(helpers + 1, count / kLeastPart);
  if (parts <= 1) return part(0, count);
  const std::atomic<bool>& cancellation = CancellationScope::flag();
  run_on_idle_threads(static_cast<int>(parts), [&](std::size_t i) {
    const CancellationScope scope(cancellation);
    part(i * count / parts, (i + 1) * count / parts - i * count / parts);
  });
}

}  // namespace sepset
