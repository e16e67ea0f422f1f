// A pool of standard threads, which sleep between jobs.
//
// The thread that brings a job works on it too, so a job ends even if the pool is busy or empty,
// and jobs may be nested. While it waits for the last parts, it helps only with the jobs that those
// parts have brought.
//
// Cost: one lock for each part, so a job should have about one part for each thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sepset {

class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Starts threads until the pool has that many. Throws `std::system_error` if it cannot.
  void grow_to(int threads);

  /// Calls work(0) to work(parts - 1), and then passes on the first exception. Any thread may call
  /// it, at any time.
  void run(int parts, const std::function<void(int)>& work);

 private:
  struct Job;

  void serve();
  void run_next_part(Job& job, std::unique_lock<std::mutex>& lock);

  static thread_local const Job* current_job;

  std::mutex mutex_;  // guards all below, and every job
  std::condition_variable changed_;
  std::vector<Job*> open_jobs_;  // those with parts that no thread has taken
  std::vector<std::thread> threads_;
  bool closing_ = false;
};

}  // namespace sepset
