// What every front end relies on: options by name, their spelling, cursors and the relay.
#include <gtest/gtest.h>

#include "sepset/api/comparison.hpp"
#include "sepset/api/cursor.hpp"
#include "sepset/api/learning.hpp"
#include "sepset/api/separation.hpp"
#include "sepset/api/spelling.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::api {
namespace {

TEST(Api, NamedValuesFillTheTypedOptions) {
  const auto options = read_options<LearningOptions>({{"--alpha", {"0.05"}}, {"--evidence", {}}});
  EXPECT_EQ(options.learner.alpha, 0.05);
  EXPECT_TRUE(options.analysis.evidence);
  EXPECT_THROW(read_options<LearningOptions>({{"--alpha", {"0.05", "0.01"}}}), Error);
  EXPECT_THROW(read_options<LearningOptions>({{"--alpha", {"2"}}}), Error);
  EXPECT_THROW(read_options<SeparatorOptions>({{"X", {"A"}}}), Error);
}

TEST(Api, OptionsAreRespelledOutsideQuotes) {
  const std::vector<Option> offered = options_of<LearningOptions, CompareOptions>();
  const std::map<std::string, std::string> spelled = {
      {"--max-depth has no effect with --raw", "max_depth= has no effect with raw=TRUE"},
      {"give --class mag (or --max-depth 3)", "give graph_class=\"mag\" (or max_depth=3)"},
      {"the graph's --alpha, not 'it's --alpha'", "the graph's alpha=, not 'it's --alpha'"},
      {"A -- B in run--alpha.csv, or --json", "A -- B in run--alpha.csv, or --json"},
      {"with: sepset learn --alpha 1\n--alpha", "with: sepset learn --alpha 1\nalpha="}};
  for (const auto& [text, expected] : spelled) EXPECT_EQ(respell(text, offered, "TRUE"), expected);
}

TEST(Api, ACallerGetsTheMeaningOfTheCommands) {
  EXPECT_FALSE(
      separated(GraphHandle::read("A -> S; B -> S; S [selected]"), {{"A"}, {"B"}, {}}).separated);
  const GraphHandle truth = GraphHandle::read("A -> B; B -> C");
  EXPECT_EQ(compare(truth, learn(truth).graph).accuracy.shd, 0);
}

// Counts up to `end`, and then fails.
List<int> counting(int end, std::atomic<int>& produced) {
  List<int> list;
  list.for_each = [end, &produced](const List<int>::Visit& visit, const Context&) {
    while (produced < end) visit(produced++);
    fail("past the limit");
  };
  return list;
}

TEST(Api, ACursorProducesAtMostOneBatchAhead) {
  std::atomic<int> produced = 0;
  {
    Cursor<int> cursor(counting(INT32_MAX, produced));
    for (int i = 0; i < 5000; ++i) ASSERT_EQ(cursor.next(), i);
  }
  EXPECT_LE(produced, 5001 + Cursor<int>::kBatchItems);
}

TEST(Api, ACursorGivesTheItemsBeforeAnError) {
  std::atomic<int> produced = 0;
  Cursor<int> cursor(counting(3, produced));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(cursor.next(), i);
  EXPECT_THROW(cursor.next(), Error);
}

void work_until_cancelled() {
  while (true) throw_if_cancelled();
}

TEST(Api, AnInterruptedCursorDoesNotEndInSilence) {
  List<int> list;
  list.for_each = [](const List<int>::Visit&, const Context&) { work_until_cancelled(); };
  Cursor<int> cursor(std::move(list));
  EXPECT_THROW(cursor.next(fail_as_stopped), Stopped);
  EXPECT_THROW(cursor.next(), Error);
}

TEST(Api, TheRelayRunsErrandsOnTheCallingThreadAndPassesOnCtrlC) {
  Relay relay;
  std::thread::id ran_on;
  const auto work = [&] {
    relay.ask([&] { ran_on = std::this_thread::get_id(); });
    work_until_cancelled();
  };
  EXPECT_THROW(relay.run(work, fail_as_stopped), Stopped);
  EXPECT_EQ(ran_on, std::this_thread::get_id());
}

}  // namespace
}  // namespace sepset::api
