#include "sepset/run/context.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "sepset/base/error.hpp"
#include "sepset/run/idle_workers.hpp"

namespace sepset {

TEST(Context, RunsEachTaskOnce) {
  std::vector<int> runs(1000);
  Context{}.parallel_for(runs.size(), [&](std::size_t index, int) { ++runs[index]; });
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
}

TEST(Context, SharedWorkCoversEachItemOnce) {
  std::vector<std::vector<int>> runs(3, std::vector<int>(37));
  const auto rounds = [](std::size_t task) { return task == 0 ? 2000 : 1; };
  Context{}.parallel_for(runs.size(), [&](std::size_t task, int) {
    for (int round = 0; round < rounds(task); ++round) {
      share_with_idle_workers(runs[task].size(), [&](std::size_t i) { ++runs[task][i]; });
    }
  });
  for (std::size_t task = 0; task < runs.size(); ++task)
    EXPECT_EQ(runs[task], std::vector<int>(37, rounds(task)));
}

TEST(Context, PassesOnTheErrorOfTheLowestIndex) {
  for (int round = 0; round < 200; ++round) {
    try {
      Context{}.parallel_for(50, [](std::size_t index, int) {
        if (index == 3) std::this_thread::yield();
        if (index >= 3) fail("task {}", index);
      });
      FAIL() << "no error";
    } catch (const Error& error) {
      ASSERT_STREQ(error.what(), "task 3");
    }
  }
}

TEST(Context, GivesASingleSharingTaskAllOtherWorkers) {
  const Context context;
  std::size_t idle = 99;
  context.parallel_for(
      1, [&](std::size_t, int) { idle = idle_workers(); }, Context::Tasks::sharing);
  EXPECT_EQ(idle + 1, static_cast<std::size_t>(context.workers()));
  EXPECT_EQ(idle_workers(), 0U);
}

}  // namespace sepset
