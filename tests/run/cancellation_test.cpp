#include "sepset/run/cancellation.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/imsets/heads.hpp"
#include "sepset/run/context.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/graphs.hpp"

namespace sepset {

TEST(Cancellation, StopsEachKindOfGraphWork) {
  Random random(1);
  const Graph graph = random_graph(GraphClass::dag, 20, 3, random);
  const std::vector<std::function<void()>> calls = {
      [&] { graph_of("A -> B"); },
      [&] { separated(graph, 0, 1, {}); },
      [&] { classes_of(graph); },
      [&] { essential_of(graph, GraphClass::dag); },
      [&] { essential_of(graph, GraphClass::mag); },
      [&] { to_mag(graph, NodeSet{0}); },
      [&] { for_each_head(graph, 3, [](const NodeSet&, const NodeSet&) {}); },
      [&] { random_graph(GraphClass::mamp, 20, 3, random); },
      [&] { Context().throw_if_stopped(); }};
  const std::atomic<bool> flag = true;
  for (const auto& call : calls) {
    {
      const CancellationScope scope(flag);
      EXPECT_THROW(call(), Stopped);
    }
    EXPECT_NO_THROW(call());
  }
}

// The tasks end only by being cancelled.
TEST(Cancellation, ReachesParallelTasks) {
  std::atomic<bool> flag = false;
  std::atomic<int> started = 0;
  const Context context;
  const CancellationScope scope(flag);
  const auto task = [&](std::size_t, int) {
    if (++started == std::min(2, context.workers())) flag = true;
    while (true) {
      throw_if_cancelled();
      std::this_thread::yield();
    }
  };
  EXPECT_THROW(context.parallel_for(10, task), Stopped);
}

TEST(Cancellation, LeavesOtherThreadsAlone) {
  const std::atomic<bool> flag = true;
  const CancellationScope scope(flag);
  std::thread([] { EXPECT_FALSE(is_cancelled()); }).join();
  EXPECT_TRUE(is_cancelled());
}

}  // namespace sepset
