#include "sepset/simulate/categorical.hpp"

#include <gtest/gtest.h>

#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/random_graph.hpp"
#include "support/enumeration.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// The distribution of a model's visible nodes, summed over every value of the hidden ones.
class ExactMargin {
 public:
  ExactMargin(const Graph& graph, std::size_t levels, Random& random)
      : network_(random_categorical_model(graph, levels, random)),
        order_(topological_order(network_.graph)),
        visible_(all_nodes(graph.size())),
        levels_(levels),
        row_(order_.size()),
        joint_(cells(visible_)) {
    add_rows(0, 1);
  }

  // The sum of |p(x, y, z) - p(x, z) p(y, z) / p(z)|.
  double dependence(const Statement& statement) const {
    const NodeSet xz = with(statement.given, statement.x);
    const std::array sets{with(xz, statement.y), xz, with(statement.given, statement.y),
                          statement.given};
    std::array<std::vector<double>, 4> margins;
    std::vector<std::array<std::size_t, 4>> places(joint_.size());
    std::vector<std::size_t> row(visible_.size());
    for (std::size_t k = 0; k < 4; ++k) margins[k].resize(cells(sets[k]));
    for (std::size_t i = 0; i < joint_.size(); ++i) {
      for (std::size_t v = row.size(), rest = i; v-- > 0; rest /= levels_) row[v] = rest % levels_;
      for (std::size_t k = 0; k < 4; ++k)
        margins[k][places[i][k] = cell(sets[k], row)] += joint_[i];
    }
    double sum = 0;
    for (const auto& [all, x, y, z] : places)
      sum += std::abs(margins[0][all] - margins[1][x] * margins[2][y] / margins[3][z]);
    return sum * static_cast<double>(margins[0].size()) / static_cast<double>(joint_.size());
  }

 private:
  std::size_t cells(const NodeSet& nodes) const {
    return std::lround(std::pow(levels_, nodes.size()));
  }

  std::size_t cell(const NodeSet& nodes, const std::vector<std::size_t>& row) const {
    std::size_t at = 0;
    for (const Node v : nodes) at = at * network_.levels[v].size() + row[v];
    return at;
  }

  void add_rows(std::size_t done, double probability) {
    if (done == order_.size()) {
      joint_[cell(visible_, row_)] += probability;
      return;
    }
    const Node v = order_[done];
    const std::size_t width = network_.levels[v].size();
    const std::size_t first = cell(network_.graph.parents(v), row_) * width;
    for (row_[v] = 0; row_[v] < width; ++row_[v]) {
      const double p = network_.tables[v][first + row_[v]];
      if (p > 0) add_rows(done + 1, probability * p);
    }
  }

  Network network_;
  std::vector<Node> order_;
  NodeSet visible_;
  std::size_t levels_;
  std::vector<std::size_t> row_;
  std::vector<double> joint_;
};

bool needs_three_levels(const Graph& graph) {
  bool needs = false;
  for (Node v = 0; v < graph.size(); ++v) {
    for_each_unshielded(graph, v, [&](const Link& a, Node, const Link& c) {
      needs = needs || (a.ends == kLine && c.ends == kLine && graph.parents(v).size() > 1);
    });
  }
  return needs;
}

void expect_exact_separations(const Graph& graph, std::size_t levels, Random& random) {
  const ExactMargin margin(graph, levels, random);
  for (const Statement& statement : every_statement(graph.size())) {
    const double dependence = margin.dependence(statement);
    ASSERT_EQ(dependence < 1e-12, holds(graph, statement))
        << dependence << " with " << levels << " levels in " << graph;
  }
}

}  // namespace

TEST(CategoricalModel, IndependencesAreTheSeparationsOfRandomGraphs) {
  Random random(1);
  for (const GraphClass family : kEveryClass) {
    for (int i = 0; i < (family == GraphClass::mamp ? 45 : 12); ++i) {
      const std::size_t levels = 2 + i % 3;
      const Node nodes = 6 - i % 3;
      const double degree = random.uniform(1.5, nodes - 1.5);
      const Graph graph = random_graph(family, nodes, degree, random);
      expect_exact_separations(graph, needs_three_levels(graph) ? 3 : levels, random);
    }
  }
}

TEST(CategoricalModel, IndependencesAreTheSeparationsOfEveryMampGraphOnFourNodes) {
  Random random(2);
  for_each_graph(GraphClass::mamp, 4,
                 [&](const Graph& graph) { expect_exact_separations(graph, 2, random); });
}

TEST(CategoricalModel, ShiftsDoNotCancelOrSilenceEachOther) {
  Random random(5);
  for (const char* text : {"A -- B -- C; P -> B <- Q; P -> A <- R; P -> C; Q -> C; P -- R",
                           "A -- B -- C -- D -- A; P -> A <- Q; P -> B <- Q; P -> C",
                           "A -- B -- C; D -- E -- F; P -> B -> E <- P"}) {
    const Graph graph = graph_of(text);
    expect_exact_separations(graph, 3, random);
    EXPECT_THROW(random_categorical_model(graph, 2, random), Error);
  }
}

TEST(CategoricalModel, EdgesShowGivenAnySet) {
  Random random(3);
  for (const char* text : {"A -> B <-> C <- D", "A -> B -- C <- D", "A -> B -- C <-> D",
                           "A -- B -- C -- D -- A", "A <-> B <-> C <-> D <-> A"}) {
    const Graph graph = graph_of(text);
    for (const std::size_t levels : {2, 3, 5}) {
      const ExactMargin margin(graph, levels, random);
      for (const Statement& statement : every_statement(4)) {
        if (!graph.adjacent(statement.x, statement.y)) continue;
        EXPECT_GT(margin.dependence(statement), 0.05) << text << " with " << levels << " levels";
      }
    }
  }
}

TEST(CategoricalModel, OfADagIsItsRandomNetwork) {
  Random random(4);
  const Graph dag = random_graph(GraphClass::dag, 8, 3, random);
  Random same = random;
  EXPECT_EQ(random_categorical_model(dag, 3, random).tables,
            random_network(dag, {3, 3}, same).tables);
}

}  // namespace sepset
