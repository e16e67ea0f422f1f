#include "sepset/run/context.hpp"

#include <gtest/gtest.h>

#include <span>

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
      share_with_idle_workers(runs[task].size(), [&](std::size_t first, std::size_t count) {
        for (int& item : std::span(runs[task]).subspan(first, count)) ++item;
      });
    }
  });
  for (std::size_t task = 0; task < runs.size(); ++task)
    EXPECT_EQ(runs[task], std::vector<int>(37, rounds(task)));
}

TEST(Context, PassesOnATasksError) {
  const auto task = [](std::size_t index, int) {
    if (index == 7) fail("task {}", index);
  };
  EXPECT_THROW(Context{}.parallel_for(100, task), Error);
}

}  // namespace sepset
