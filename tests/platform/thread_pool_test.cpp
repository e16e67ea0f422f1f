#include "sepset/platform/thread_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

namespace sepset {

TEST(ThreadPool, RunsPartsAtTheSameTime) {
  ThreadPool pool;
  pool.grow_to(3);
  std::atomic<int> started = 0;  // the `std::latch` of MinGW's GCC 12 can miss its end
  std::vector<int> runs(4);
  pool.run(4, [&](int part) {
    ++started;
    while (started < 4) std::this_thread::yield();
    ++runs[part];
  });
  EXPECT_EQ(runs, std::vector<int>(4, 1));
}

TEST(ThreadPool, EndsNestedJobsFromSeveralCallers) {
  for (const int threads : {0, 1, 3}) {
    ThreadPool pool;
    pool.grow_to(threads);
    std::atomic<int> sum = 0;
    const auto call = [&] {
      for (int round = 0; round < 200; ++round) {
        pool.run(3, [&](int) { pool.run(4, [&](int part) { sum += part; }); });
      }
    };
    std::thread other(call);
    call();
    other.join();
    EXPECT_EQ(sum, 2 * 200 * 3 * (0 + 1 + 2 + 3));
  }
}

TEST(ThreadPool, PassesOnAnErrorOnceAllPartsHaveEnded) {
  ThreadPool pool;
  pool.grow_to(2);
  std::atomic<int> ended = 0;
  const auto work = [&](int part) {
    if (part == 1) throw std::range_error("part 1");
    ++ended;
  };
  EXPECT_THROW(pool.run(5, work), std::range_error);
  EXPECT_EQ(ended, 4);
}

}  // namespace sepset
