// What a run shares: its seed, threads, deadline, and the channels back to the user.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sepset/base/error.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

using Clock = std::chrono::steady_clock;

struct Context {
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0 takes every core. No result depends on it.
  std::optional<Clock::time_point> deadline;
  /// These two are called from any thread, and often.
  std::function<bool()> interrupted;
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> on_progress;
  std::function<void(const std::string&)> on_warning;

  /// One thread and no channels, for work inside a parallel task.
  static Context serial() {
    Context context;
    context.threads = 1;
    return context;
  }

  void limit_time(double seconds) {
    deadline = Clock::now() +
               std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  /// A search that sees this returns the best legal graph that it has.
  bool should_stop() const {
    return is_cancelled() || (interrupted && interrupted()) ||
           (deadline && Clock::now() >= *deadline);
  }

  /// For work that has no partial result.
  void throw_if_stopped() const {
    if (should_stop()) fail_as_stopped();
  }

  void checkpoint(std::string_view stage, std::size_t done, std::size_t total) const {
    throw_if_stopped();
    progress(stage, done, total);
  }

  void progress(std::string_view stage, std::size_t done, std::size_t total) const {
    if (on_progress) on_progress(stage, done, total);
  }

  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }

  /// The number of threads that `parallel_for` uses.
  int workers() const;

  /// Tasks that share their work (idle_workers.hpp) get the other threads even if there is one.
  enum class Tasks : std::uint8_t { plain, sharing };

  /// Calls task(index, worker) for each index below `count`. Tasks that run at the same time have
  /// different workers, all below `workers()`. Of those that throw, the lowest index decides, and
  /// the caller's `CancellationScope` holds in the tasks.
  void parallel_for(std::size_t count, const std::function<void(std::size_t, int)>& task,
                    Tasks tasks = Tasks::plain) const;
};

}  // namespace sepset
