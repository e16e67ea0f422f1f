// The part of oneTBB that sepset uses, on plain threads, for ThreadSanitizer. It cannot see how an
// installed oneTBB orders its tasks, and would report each hand-over as a race; suppressing those
// reports would hide every race inside a task as well.
#pragma once

#include <future>
#include <vector>

namespace tbb {

namespace info {
inline int default_concurrency() { return 3; }  // on any machine, so that tasks always meet
}  // namespace info

struct simple_partitioner {};

struct task_arena {
  explicit task_arena(int /*threads*/) {}
  template <class Work>
  void execute(const Work& work) {
    work();
  }
};

namespace this_task_arena {
template <class Work>
void isolate(const Work& work) {
  work();
}
}  // namespace this_task_arena

template <class Index, class Work>
void parallel_for(Index first, Index end, const Work& work, simple_partitioner /*unused*/) {
  std::vector<std::future<void>> others;
  for (Index i = first + 1; i < end; ++i) others.push_back(std::async(std::launch::async, work, i));
  work(first);
  for (std::future<void>& other : others) other.get();
}

}  // namespace tbb
