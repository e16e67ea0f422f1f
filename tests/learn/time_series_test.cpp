#include <gtest/gtest.h>

#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/learn/constraint/stable_learner.hpp"
#include "sepset/learn/over_time.hpp"
#include "sepset/learn/search/assumed_marks.hpp"
#include "sepset/stats/scores/edge_count_score.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

constexpr std::array kSeriesClasses = {GraphClass::dag, GraphClass::amp, GraphClass::mvr,
                                       GraphClass::mamp, GraphClass::mag};

// A process on four variables with one lag. Its graph is written out for five steps, so that the
// steps which a learner does not see make the nodes of the past depend on each other.
struct SeriesCase {
  SeriesCase(GraphClass kind, Random& random) : family(kind) {
    std::vector<Ends> types = edge_types(family);
    if (family == GraphClass::mag) std::erase(types, kLine);
    do {
      member = Graph(names);
      for (const Node b : subtract(all_nodes(names.size()), time.past())) {
        for (Node a = 0; a < names.size(); ++a) {
          if (time.is_past(a) && random.chance(0.25)) member.set(a, b, kArrow);
          if (!time.is_past(a) && a < b && random.chance(0.5)) member.set(a, b, random.pick(types));
        }
      }
    } while (!belongs_to(member, family));
  }

  static Names steps(int lags) {
    std::vector<std::string> all;
    for (const std::string name : {"A", "B", "C", "D"}) {
      all.push_back(name);
      for (int lag = 1; lag <= lags; ++lag) all.push_back(name + ":" + std::to_string(lag));
    }
    return Names(all);
  }

  Oracle oracle() const {
    constexpr int kLags = 4;
    Graph whole(steps(kLags));
    const auto earlier = [](Node v, int shift) { return v / 2 * (kLags + 1) + v % 2 + shift; };
    for (const auto& [a, b, ends] : member.edges()) {
      for (int shift = 0; a % 2 + shift <= kLags; ++shift)
        whole.set(earlier(a, shift), earlier(b, shift), ends);
    }
    return Oracle(whole, subtract(all_nodes(whole.size()), whole.names().at(names.all())));
  }

  Problem problem(const IndependenceTest& test) const {
    return {names, all_nodes(names.size()), family, knowledge, test, std::log(0.01), 8, context};
  }

  GraphClass family;
  Names names = steps(1);
  TimeSlices time{names, 1};
  Knowledge knowledge{names, {}, time};
  Context context = Context::serial();
  Graph member;
};

template <class Check>
void for_random_series(int count, Check&& check) {
  Random random(17);
  for (const GraphClass family : kSeriesClasses) {
    for (int i = 0; i < count; ++i) {
      const SeriesCase series(family, random);
      SCOPED_TRACE(testing::Message() << family << ": " << series.member);
      check(series);
    }
  }
}

TEST(TimeSeries, StatementsHoldInTheWholeProcess) {
  for_random_series(30, [](const SeriesCase& series) {
    const Oracle oracle = series.oracle();
    PairwiseStatements statements(series.member, series.family, series.time.past());
    for (Node a = 0; a < series.names.size(); ++a) {
      for (Node b = 0; b < a; ++b) {
        if (series.member.adjacent(a, b) || series.time.both_past(a, b)) continue;
        const NodeSet given = statements.short_separator(a, b);
        EXPECT_GT(oracle.test(a, b, given).p(), 0.5);
        EXPECT_TRUE(holds_given_past(series.member, {a, b, given}, series.time.past()));
        if (holds_given_past(series.member, {a, b, {}}, series.time.past())) {
          EXPECT_GT(oracle.test(a, b, {}).p(), 0.5);
        }
      }
    }
  });
}

TEST(TimeSeries, BothSearchesFindTheTrueClassFromAnOracle) {
  for_random_series(30, [](const SeriesCase& series) {
    const Oracle oracle = series.oracle();
    const Problem problem = series.problem(oracle);
    const Graph truth = show_class(problem, series.member).graph;
    Verdicts overruled;
    const Graph by_tests = stable_member(problem, false, overruled);
    EXPECT_EQ(show_class(problem, by_tests).graph, truth);
    EXPECT_TRUE(overruled.empty());
    const EdgeCountScore score(oracle, problem.log_alpha);
    const Graph by_order = learn_by_order(problem, {.score = score, .score_is_the_test = true});
    EXPECT_EQ(show_class(problem, by_order).graph, truth);
  });
}

TEST(TimeSeries, MarksAreThoseOfTheMembersThatPointForwards) {
  for_random_series(20, [](const SeriesCase& series) {
    if (series.family == GraphClass::mag || series.member.edge_count() > 7) return;
    std::vector<Graph> members = enumerated_members(series.member, series.family);
    std::erase_if(members, [&](const Graph& graph) {
      return std::ranges::any_of(series.time.past(), [&](Node v) {
        return graph.linked(v, kArrow) != graph.adjacents(v);
      });
    });
    const Oracle oracle = series.oracle();
    const Diagram shown = show_class(series.problem(oracle), series.member);
    EXPECT_EQ(shown.graph, essential_of_members(members));
    EXPECT_TRUE(shown.edge_attributes.empty());
  });
}

TEST(TimeSeries, TheResultReadsBackAsTheRepeatedMember) {
  for_random_series(60, [](const SeriesCase& series) {
    const Oracle oracle = series.oracle();
    Learned learned{
        show_class(series.problem(oracle), series.member), {series.family}, series.member};
    repeat_over_time(series.time, learned);
    EXPECT_FALSE(why_not_essential(learned.diagram.without_assumptions(), series.family));
    EXPECT_EQ(TimeSlices(learned.diagram).past(), series.time.past());
    const Model model = read_model(learned.diagram);
    EXPECT_FALSE(
        equivalent(model, {series.time.repeated(series.member), series.family, {}}).witness);
    for (const Edge& edge : series.member.edges()) {
      if (!series.time.is_past(edge.from)) continue;
      EXPECT_EQ(model.graph.ends(edge.from, edge.to), kArrow);
    }
  });
}

TEST(TimeSeries, EdgesRepeatWhereBothNodesExist) {
  const Graph graph = graph_of(R"("X:1" -> Y; "Y:2" -> X; X -- Y; sex -> X; "X:2"; "Y:1")");
  EXPECT_EQ(TimeSlices(graph.names(), 2).repeated(graph),
            graph_of(R"("X:1" -> Y; "X:2" -> "Y:1"; "Y:2" -> X; X -- Y; "X:1" -- "Y:1";
                        "X:2" -- "Y:2"; sex -> X; sex -> "X:1"; sex -> "X:2")"));
}

}  // namespace
}  // namespace sepset
