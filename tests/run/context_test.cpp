#include "sepset/run/context.hpp"

#include <gtest/gtest.h>

#include "sepset/run/error.hpp"

namespace sepset {

TEST(Context, RunsEachTaskOnce) {
  std::vector<int> runs(1000);
  Context{}.parallel_for(runs.size(), [&](std::size_t index, int) { ++runs[index]; });
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
}

TEST(Context, PassesOnATasksError) {
  const auto task = [](std::size_t index, int) {
    if (index == 7) fail("task {}", index);
  };
  EXPECT_THROW(Context{}.parallel_for(100, task), Error);
}

}  // namespace sepset
