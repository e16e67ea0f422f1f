#include "sepset/platform/thread_pool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace sepset {

struct ThreadPool::Job {
  const std::function<void(int)>& work;
  const Job* parent;  // the job of which a part brought this one, or null
  int parts;
  int taken = 0;
  int finished = 0;
  std::exception_ptr error = nullptr;
};

thread_local const ThreadPool::Job* ThreadPool::current_job = nullptr;

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::grow_to(int threads) {
  const std::scoped_lock lock(mutex_);
  while (std::ssize(threads_) < threads) threads_.emplace_back([this] { serve(); });
}

void ThreadPool::run(int parts, const std::function<void(int)>& work) {
  if (parts <= 0) return;
  Job job{work, current_job, parts};
  std::unique_lock lock(mutex_);
  open_jobs_.push_back(&job);
  changed_.notify_all();
  while (job.finished < parts) {
    const auto next = std::find_if(open_jobs_.begin(), open_jobs_.end(), [&](const Job* open) {
      return open == &job || open->parent == &job;
    });
    if (next == open_jobs_.end()) {
      changed_.wait(lock);
    } else {
      run_next_part(**next, lock);
    }
  }
  if (job.error) std::rethrow_exception(job.error);
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (open_jobs_.empty()) {
      changed_.wait(lock);
    } else {
      run_next_part(*open_jobs_.front(), lock);
    }
  }
}

void ThreadPool::run_next_part(Job& job, std::unique_lock<std::mutex>& lock) {
  const int part = job.taken++;
  if (job.taken == job.parts) std::erase(open_jobs_, &job);
  lock.unlock();
  const Job* outer = std::exchange(current_job, &job);
  std::exception_ptr error;
  try {
    job.work(part);
  } catch (...) {
    error = std::current_exception();
  }
  current_job = outer;
  lock.lock();
  if (!job.error) job.error = std::move(error);
  if (++job.finished == job.parts) changed_.notify_all();
}

}  // namespace sepset
