#include "bindings/relay.hpp"

#include <thread>

#include "bindings/bindings.hpp"

namespace sepset::python {
namespace {

std::thread start_thread(std::function<void()> work) {
  try {
    return std::thread(std::move(work));
  } catch (const std::system_error& error) {
    fail("cannot start a thread: {}; free some memory, or raise the limit on threads",
         error.what());
  }
}

}  // namespace

void Relay::guarded(const std::function<void()>& python_code) {
  try {
    if (!error_) python_code();
    return;
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_KeyboardInterrupt)) error_ = std::current_exception();
  } catch (...) {
    error_ = std::current_exception();
  }
  stopped_ = true;
}

void Relay::ask(const std::function<void()>& errand) {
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
  posted_.wait_for(lock, std::chrono::milliseconds(100),
                   [&] { return finished_ || !errands_.empty(); });
  if (errands_.empty()) return {};
  std::packaged_task<void()> errand = std::move(errands_.front());
  errands_.pop_front();
  return errand;
}

void Relay::run(const std::function<void()>& work, const std::function<void()>& tick) {
  std::exception_ptr failure;
  std::thread worker = start_thread([&] {
    // A thread's record of exceptions is allocated on first use, and the process ends if that
    // fails. So it is used now, and not first when memory has run out.
    failure = std::current_exception();
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    finished_ = true;
    posted_.notify_one();
  });
  while (!finished_) {
    std::packaged_task<void()> errand = without_gil([&] { return next_errand(); });
    if (errand.valid()) errand();
    guarded([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      tick();
    });
  }
  worker.join();
  if (error_) std::rethrow_exception(error_);
  if (failure && stopped_) {
    PyErr_SetNone(PyExc_KeyboardInterrupt);
    throw nb::python_error();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sepset::python
