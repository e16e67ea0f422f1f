#include "sepset/run/context.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

#include "sepset/platform/threads.hpp"
#include "sepset/run/idle_workers.hpp"

namespace sepset {
namespace {

// The workers of one `parallel_for`.
struct Team {
  int width;
  std::atomic<int> idle = 0;  // those that found no task left
};

// That of the task which this thread is running.
thread_local const Team* team = nullptr;

class TeamScope {
 public:
  explicit TeamScope(const Team* inner) : outer_(std::exchange(team, inner)) {}
  TeamScope(const TeamScope&) = delete;
  TeamScope& operator=(const TeamScope&) = delete;
  ~TeamScope() { team = outer_; }

 private:
  const Team* outer_;
};

}  // namespace

int Context::workers() const {
  if (threads == 1) return 1;
  return threads > 0 ? std::min(threads, available_threads()) : available_threads();
}

void Context::parallel_for(std::size_t count, const std::function<void(std::size_t, int)>& task,
                           Tasks tasks) const {
  const int width = count == 0 || (count == 1 && tasks == Tasks::plain) ? 1 : workers();
  if (width == 1) {
    for (std::size_t index = 0; index < count; ++index) {
      throw_if_cancelled();
      task(index, 0);
    }
    return;
  }
  // Tasks differ widely in cost, so each worker takes the next one instead of a fixed range.
  std::atomic<std::size_t> next = 0;
  std::mutex failure_lock;
  std::size_t failed_index = count;
  std::exception_ptr failure;
  // Workers for which there never is a task are idle from the start.
  const int starting = static_cast<int>(std::min<std::size_t>(count, width));
  Team own{width, width - starting};
  const std::atomic<bool>& cancellation = CancellationScope::flag();
  const auto work = [&](int worker) {
    const CancellationScope scope(cancellation);
    if (worker >= starting) return;
    const TeamScope member(&own);
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        throw_if_cancelled();
        task(index, worker);
      } catch (...) {
        next = count;  // all earlier tasks have been taken
        const std::scoped_lock lock(failure_lock);
        if (index > failed_index) continue;
        failed_index = index;
        failure = std::current_exception();
      }
    }
    ++own.idle;
  };
  try {
    run_on_threads(width, work);
  } catch (const std::runtime_error& error) {
    fail(ErrorKind::environment,
         "out of memory or processes for another thread ({}); give --threads 1", error.what());
  }
  if (failure) std::rethrow_exception(failure);
}

std::size_t idle_workers() {
  if (team == nullptr) return 0;
  const int idle = team->idle;
  const int busy = team->width - idle;
  return (idle + busy - 1) / busy;
}

void share_with_idle_workers(std::size_t count, const std::function<void(std::size_t)>& part) {
  const std::size_t width = std::min(idle_workers() + 1, count);
  if (width <= 1) {
    for (std::size_t index = 0; index < count; ++index) part(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  const std::atomic<bool>& cancellation = CancellationScope::flag();
  run_on_idle_threads(static_cast<int>(width), [&](int) {
    const CancellationScope scope(cancellation);
    const TeamScope alone(nullptr);
    for (std::size_t index = next++; index < count; index = next++) part(index);
  });
}

}  // namespace sepset
