#include "sepset/api/relay.hpp"

#include "sepset/platform/threads.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::api {

std::thread start_worker(std::function<void()> work, const std::atomic<bool>& cancelled,
                         std::function<void(std::exception_ptr)> finish) {
  require_room_for_thread();
  try {
    return std::thread([work = std::move(work), &cancelled, finish = std::move(finish)] {
      // A thread's record of exceptions is allocated on first use, and the process ends if that
      // fails. So it is used now, and not first when memory has run out.
      std::exception_ptr failure = std::current_exception();
      try {
        const CancellationScope scope(cancelled);
        work();
      } catch (...) {
        failure = std::current_exception();
      }
      finish(failure);
    });
  } catch (const std::system_error& error) {
    fail(ErrorKind::environment,
         "cannot start a thread: {}; free some memory, or raise the limit on threads",
         error.what());
  }
}

Context Relay::attach(Context context, std::function<void(const std::string&)> warn) {
  context.interrupted = [this] { return stopped(); };
  context.on_progress = [this](std::string_view stage, std::size_t done, std::size_t total) {
    const std::unique_lock lock(progress_mutex_, std::try_to_lock);
    if (!lock) return;
    progress_.stage = stage;
    progress_.done = done;
    progress_.total = total;
  };
  context.on_warning = [this, warn = std::move(warn)](const std::string& message) {
    ask([&] { warn(message); });
  };
  return context;
}

Relay::Progress Relay::progress() {
  const std::lock_guard lock(progress_mutex_);
  return progress_;
}

void Relay::guarded(const Errand& errand) {
  try {
    if (!error_) errand();
    return;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::stopped) error_ = std::current_exception();
  } catch (...) {
    error_ = std::current_exception();
  }
  stopped_ = true;
}

void Relay::ask(const Errand& errand) {
  std::packaged_task<void()> task([&] { guarded(errand); });
  const std::future<void> done = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    errands_.push_back(std::move(task));
    posted_.notify_one();
  }
  done.wait();
}

std::packaged_task<void()> Relay::next_errand() {
  std::unique_lock lock(mutex_);
  posted_.wait_for(lock, kPollInterval, [&] { return finished_ || !errands_.empty(); });
  if (errands_.empty()) return {};
  std::packaged_task<void()> errand = std::move(errands_.front());
  errands_.pop_front();
  return errand;
}

void Relay::run(const std::function<void()>& work, const Errand& poll) {
  std::exception_ptr failure;
  std::thread worker = start_worker(work, stopped_, [&](std::exception_ptr thrown) {
    const std::lock_guard lock(mutex_);
    failure = std::move(thrown);
    finished_ = true;
    posted_.notify_one();
  });
  while (!finished_) {
    std::packaged_task<void()> errand = next_errand();
    if (errand.valid()) errand();
    guarded(poll);
  }
  worker.join();
  if (error_) std::rethrow_exception(error_);
  if (failure && stopped_) fail_as_stopped();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sepset::api
