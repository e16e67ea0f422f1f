// Lets a front end abandon any long call, including the graph algorithms, which take no `Context`.
//
// The front end opens a scope around the call, and sets the flag from another thread or from a
// signal handler. The call then throws at its next poll. To get a search's best graph so far
// instead, use `Context::interrupted`.
//
// Cost: a poll reads one thread-local pointer and one flag.
#pragma once

#include <atomic>
#include <utility>

#include "sepset/base/error.hpp"

namespace sepset {

/// While one exists, `flag` cancels the work of this thread and of the parallel tasks that it
/// starts. The flag must outlive the scope. Of nested scopes, only the innermost counts.
class CancellationScope {
 public:
  explicit CancellationScope(const std::atomic<bool>& flag)
      : outer_(std::exchange(current_flag, &flag)) {}
  explicit CancellationScope(const std::atomic<bool>&&) = delete;
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope() { current_flag = outer_; }

  /// This thread's flag. Outside any scope, it is one that is never set.
  static const std::atomic<bool>& flag() { return *current_flag; }

 private:
  static inline constinit const std::atomic<bool> kNever = false;
  static inline constinit thread_local const std::atomic<bool>* current_flag = &kNever;

  const std::atomic<bool>* outer_;
};

inline bool is_cancelled() { return CancellationScope::flag().load(std::memory_order_relaxed); }

/// The error of work that was cancelled, interrupted or out of time. Its kind is `stopped`. A
/// reader may wrap it in another `Error`, so after any error a front end looks at its flag first.
class Stopped : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void fail_as_stopped();

inline void throw_if_cancelled() {
  if (is_cancelled()) fail_as_stopped();
}

}  // namespace sepset
