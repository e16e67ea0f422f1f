// Long work for a front end whose language may run only on the calling thread, as Python's signal
// handlers and all of R do. The work gets a thread of its own. The calling thread waits, notices
// Ctrl-C, and runs the language's code for whichever thread asks.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "sepset/run/context.hpp"

namespace sepset::api {

/// Code of the front end, for the calling thread. It reports Ctrl-C by throwing an `Error` of the
/// kind `stopped`.
using Errand = std::function<void()>;

/// How often a waiting thread looks for Ctrl-C.
inline constexpr std::chrono::milliseconds kPollInterval{100};

/// Runs `work` on a new thread, within a `CancellationScope` of the flag. Then calls `finish` there
/// with its exception, or with null. Throws if no thread can be started, or memory is too short for
/// one.
std::thread start_worker(std::function<void()> work, const std::atomic<bool>& cancelled,
                         std::function<void(std::exception_ptr)> finish);

class Relay {
 public:
  struct Progress {
    std::string stage;  ///< Empty before the first report.
    std::size_t done = 0;
    std::size_t total = 0;
  };

  /// The context, with this relay's interrupt and progress. `warn` runs as an errand.
  Context attach(Context context, std::function<void(const std::string&)> warn);

  /// Returns when the work has ended. `poll` runs after each errand and every `kPollInterval`.
  /// Passes on the first exception from the front end, other than Ctrl-C, and else any from `work`.
  void run(const std::function<void()>& work, const Errand& poll);

  /// From the work: waits until the calling thread has run the errand. If that throws, the work is
  /// told to stop. After any exception but Ctrl-C, errands are skipped.
  void ask(const Errand& errand);

  bool stopped() const { return stopped_; }
  /// The latest report of any thread.
  Progress progress();

 private:
  void guarded(const Errand& errand);
  /// Has no state if none came in time, or the work has finished.
  std::packaged_task<void()> next_errand();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::packaged_task<void()>> errands_;
  std::atomic<bool> finished_ = false;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr error_;
  std::mutex progress_mutex_;
  Progress progress_;
};

}  // namespace sepset::api
