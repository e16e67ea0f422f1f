#include "sepset/equivalence/compare.hpp"

#include <gtest/gtest.h>

#include <set>

#include "sepset/base/random.hpp"
#include "sepset/io/graph_text.hpp"

namespace sepset {
namespace {

using Triples = std::set<std::array<Node, 3>>;

// Any marks on any pairs, so mostly illegal.
Diagram arbitrary_diagram(Random& random, Kind kind) {
  constexpr std::array kTypes = {kArrow, kBackArrow, kLine, kLine, kBidirected, kCircleArrow};
  Graph graph(Names::numbered(7));
  const double density = random.uniform();
  for (Node a = 0; a < graph.size(); ++a) {
    for (Node b = 0; b < a; ++b) {
      if (random.chance(density)) graph.set(a, b, random.pick(kTypes));
    }
  }
  return {graph, kind};
}

Triples listed_triplexes(const Diagram& diagram) {
  Triples triples;
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    for_each_unshielded(diagram.graph, v, [&](const Link& a, Node b, const Link& c) {
      const bool collider = a.ends.near == Mark::head && c.ends.near == Mark::head;
      if (diagram.kind == Kind::mamp ? is_triplex(a.ends, c.ends) : collider) {
        triples.insert({a.node, b, c.node});
      }
    });
  }
  return triples;
}

}  // namespace

TEST(Compare, CountsASmallExample) {
  const Accuracy accuracy =
      compare(parse_graph_text("A -> B <- C; B -> D; E"), parse_graph_text("A -> B -- C; D <-> E"));
  EXPECT_EQ(accuracy.adjacency, (Tally{2, 1, 1}));
  EXPECT_EQ(accuracy.triplex, (Tally{1, 0, 0}));
  EXPECT_EQ(accuracy.arrowhead, (Tally{1, 2, 2}));
  EXPECT_EQ(accuracy.shd, 3);
}

TEST(Compare, LeavesZeroOverZeroUndefined) {
  const Tally missed{0, 0, 2};
  EXPECT_EQ(missed.precision(), std::nullopt);
  EXPECT_EQ(missed.recall(), 0.0);
  EXPECT_EQ(missed.f1(), 0.0);
  EXPECT_EQ(Tally{}.f1(), std::nullopt);
  EXPECT_EQ((Tally{3, 1, 5}).f1(), 0.5);
}

TEST(Compare, CountsAPairWithTwoEdgesOnce) {
  const Accuracy accuracy =
      compare(parse_graph_text("A -> B <- C"), parse_graph_text("A -> B <- C; A <-> B"));
  EXPECT_EQ(accuracy.adjacency, (Tally{2, 0, 0}));
  EXPECT_EQ(accuracy.triplex, (Tally{1, 0, 0}));
  EXPECT_EQ(accuracy.arrowhead, (Tally{2, 1, 0}));
  EXPECT_EQ(accuracy.shd, 1);
}

TEST(Compare, CountsTheTriplexesThatListingFinds) {
  constexpr std::array kReadings = {Kind::mamp, Kind::mamp, Kind::pdag, Kind::pag};
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Diagram truth = arbitrary_diagram(random, random.pick(kReadings));
    const Diagram learned = arbitrary_diagram(random, random.pick(kReadings));
    const Triples real = listed_triplexes(truth);
    const Triples found = listed_triplexes(learned);
    std::size_t both = 0;
    for (const auto& triple : real) both += found.count(triple);
    ASSERT_EQ(compare(truth, learned).triplex,
              (Tally{both, found.size() - both, real.size() - both}))
        << format_graph_text(truth) << format_graph_text(learned);
  }
}

TEST(Compare, TakesTheLearnersClassWhereTheTruthFitsIt) {
  const Model truth = read_model(parse_graph_text("A -> B <-> C <- D"));
  EXPECT_EQ(comparison_class(truth, Kind::amp), GraphClass::amp);
  EXPECT_EQ(comparison_class(truth, Kind::pdag), GraphClass::mvr);
  EXPECT_EQ(comparison_class(truth, std::nullopt), GraphClass::mvr);
}

}  // namespace sepset
