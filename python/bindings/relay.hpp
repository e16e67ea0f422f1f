// Runs work on a thread of its own, while the calling thread waits without the GIL. That thread
// stays free to notice Ctrl-C, and it alone runs Python code, whichever thread asks for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>

namespace sepset::python {

class Relay {
 public:
  /// Call it with the GIL. `tick` runs about ten times a second, also with the GIL. Passes on the
  /// first exception from Python, except KeyboardInterrupt, and else any from `work`.
  void run(const std::function<void()>& work, const std::function<void()>& tick);

  /// From the work: waits until the calling thread has run `errand` with the GIL. If that raises,
  /// the work is told to stop, and no more errands are run.
  void ask(const std::function<void()>& errand);

  bool stopped() const { return stopped_; }
  /// Whether Ctrl-C stopped it.
  bool interrupted() const { return stopped_ && !error_; }

 private:
  void guarded(const std::function<void()>& python_code);
  /// Has no state if none came in time, or the work has finished.
  std::packaged_task<void()> next_errand();

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::packaged_task<void()>> errands_;
  std::atomic<bool> finished_ = false;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr error_;
};

}  // namespace sepset::python
