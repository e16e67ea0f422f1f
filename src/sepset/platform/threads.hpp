// The threads under `Context::parallel_for`: those of oneTBB if the build has it, and otherwise
// those of a `ThreadPool`. No result depends on which.
#pragma once

#include <functional>

namespace sepset {

/// The processors that this process may use. A child that was forked after threads had started has
/// their locks but not the threads, so for it the answer is 1.
int available_threads();

/// Throws `std::bad_alloc` unless the address space has room for another thread's stack and its
/// first allocations. In a shared library, glibc ends the process if those fail.
void require_room_for_thread();

/// Calls work(0) to work(count - 1), on up to `count` threads that include this one, and passes on
/// the first exception. Throws `std::runtime_error` if it cannot start a thread.
void run_on_threads(int count, const std::function<void(int)>& work);

/// The same from within such work, on those of its threads that are idle. While this thread waits
/// it starts no unrelated work, which could overwrite its thread-local scratch memory.
void run_on_idle_threads(int count, const std::function<void(int)>& work);

}  // namespace sepset
