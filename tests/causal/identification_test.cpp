#include "sepset/api/identification.hpp"

#include <gtest/gtest.h>

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/traversal.hpp"
#include "support/enumeration.hpp"
#include "support/exact_models.hpp"
#include "support/graphs.hpp"

namespace sepset {
namespace {

// Binary variables with random tables, and a hidden binary parent for each `<->`. A distribution
// is a table over the values of all nodes, with node v in bit v.
class ExactBinaryModel {
 public:
  ExactBinaryModel(const Graph& admg, Random& random) : count_(admg.size()), inputs_(count_) {
    for (const auto& [a, b, ends] : admg.edges()) {
      if (ends == kArrow) {
        inputs_[b].push_back(a);
        continue;
      }
      for (const Node v : {a, b}) inputs_[v].push_back(static_cast<Node>(inputs_.size()));
      inputs_.emplace_back();
    }
    for (const std::vector<Node>& inputs : inputs_) {
      chances_.emplace_back(std::size_t{1} << inputs.size());
      for (double& chance : chances_.back()) chance = random.uniform(0.05, 0.95);
    }
  }

  // The truncated product: for each value of the nodes that are set, a distribution of the others.
  std::vector<double> distribution(Nodes set) const {
    std::vector<double> table(std::size_t{1} << count_);
    for (unsigned values = 0; values < 1U << inputs_.size(); ++values) {
      double product = 1;
      for (Node v = 0; v < std::ssize(inputs_); ++v) {
        if (contains(set, v)) continue;
        unsigned row = 0;
        for (const Node u : inputs_[v]) row = 2 * row + (values >> u & 1);
        product *= (values >> v & 1) != 0 ? chances_[v][row] : 1 - chances_[v][row];
      }
      table[values % table.size()] += product;
    }
    return table;
  }

 private:
  Node count_;
  std::vector<std::vector<Node>> inputs_;
  std::vector<std::vector<double>> chances_;
};

double binary_margin(const std::vector<double>& table, unsigned mask, unsigned values) {
  double sum = 0;
  for (unsigned i = 0; i < table.size(); ++i) sum += (i & mask) == (values & mask) ? table[i] : 0;
  return sum;
}

// Evaluates the right side of a formula as a reader would, from its text alone.
class PrintedFormula {
 public:
  PrintedFormula(const std::string& equation, const Names& names, std::vector<double> table)
      : text_(equation.substr(equation.find(" = ") + 3) + "]"),
        names_(names),
        table_(std::move(table)) {}

  double value(std::map<std::string, unsigned> values) {
    values_ = std::move(values);
    at_ = 0;
    const double result = product();
    EXPECT_EQ(at_ + 1, text_.size()) << text_;
    return result;
  }

 private:
  bool take(std::string_view word) {
    const bool is_next = text_.compare(at_, word.size(), word) == 0;
    at_ += is_next ? word.size() : 0;
    return is_next;
  }

  std::vector<std::string> variables() {
    std::vector<std::string> found;
    do {
      const std::size_t end = text_.find_first_of(", )}", at_);
      found.push_back(text_.substr(at_, end - at_));
      at_ = end;
    } while (take(", "));
    return found;
  }

  double probability() {
    unsigned values = 0;
    const auto read_mask = [&] {
      unsigned mask = 0;
      for (const std::string& word : variables()) {
        const Node v = names_.at(word.substr(0, word.find('\'')));
        mask |= 1U << v;
        values |= values_.at(word) << v;
      }
      return mask;
    };
    const unsigned nodes = read_mask();
    const unsigned given = take(" | ") ? read_mask() : 0;
    EXPECT_TRUE(take(")") && (nodes & given) == 0) << text_;
    return binary_margin(table_, nodes | given, values) / binary_margin(table_, given, values);
  }

  double sum() {
    const std::vector<std::string> over = variables();
    EXPECT_TRUE(take("} ")) << text_;
    for (const std::string& word : over) EXPECT_FALSE(values_.contains(word)) << text_;
    const std::size_t start = at_;
    double total = 0;
    for (unsigned values = 0; values < 1U << over.size(); ++values) {
      for (std::size_t i = 0; i < over.size(); ++i) values_[over[i]] = values >> i & 1;
      at_ = start;
      total += product();
    }
    for (const std::string& word : over) values_.erase(word);
    return total;
  }

  double factor() {
    if (take("P(")) return probability();
    if (take("sum_{")) return sum();
    if (!take("[")) fail("cannot read {} at {}", text_, at_);
    const double inner = product();
    take("]");
    return inner;
  }

  double product() {
    double result = factor();
    while (take(" ")) result *= take("/ ") ? 1 / factor() : factor();
    return result;
  }

  std::string text_;
  Names names_;
  std::vector<double> table_;
  std::size_t at_ = 0;
  std::map<std::string, unsigned> values_;
};

testing::AssertionResult gives_true_effect(const std::optional<EffectFormula>& formula,
                                           const Graph& truth, const NodeSet& x, const NodeSet& y,
                                           Random& random) {
  if (!formula) return testing::AssertionFailure() << "no formula for " << truth;
  const ExactBinaryModel model(truth, random);
  PrintedFormula printed(formula->text(), truth.names(), model.distribution({}));
  const std::vector<double> after = model.distribution(x);
  for (int trial = 0; trial < 2; ++trial) {
    const auto values = static_cast<unsigned>(random.bits());
    unsigned mask = 0;
    std::map<std::string, unsigned> named;
    for (const Node v : unite(x, y)) {
      mask |= 1U << v;
      named[truth.names()[v]] = values >> v & 1;
    }
    if (std::abs(printed.value(named) - binary_margin(after, mask, values)) < 1e-10) continue;
    return testing::AssertionFailure() << formula->text() << " is wrong in " << truth;
  }
  return testing::AssertionSuccess();
}

// By the definition: two sets that `<->` edges connect, one inside the other, all of whose nodes
// have directed paths within the larger to the smaller. Only the larger has exposures.
bool has_hedge_by_subsets(const Graph& admg, const NodeSet& x, const NodeSet& y) {
  Reach reach(admg.size());
  const auto spans = [&](const NodeSet& set, Nodes from, Ends ends) {
    return reach
               .from(
                   admg, from,
                   [&](const Link& link) { return link.ends == ends && contains(set, link.node); })
               .size() == set.size();
  };
  const NodeSet above_y = to_set(reach.from(
      admg, y, [&](const Link& link) { return kToParents(link) && !contains(x, link.node); }));
  for (const NodeSet& large : every_subset(all_nodes(admg.size()))) {
    if (intersect(large, x).empty() || !spans(large, std::array{large[0]}, kBidirected)) continue;
    for (const NodeSet& small : every_subset(intersect(large, above_y))) {
      if (!small.empty() && spans(small, std::array{small[0]}, kBidirected) &&
          spans(large, small, kBackArrow)) {
        return true;
      }
    }
  }
  return false;
}

// Mostly with the outcomes late in the order, so that there is an effect.
std::pair<NodeSet, NodeSet> random_question(const Graph& graph, Random& random) {
  std::vector<Node> order = topological_order(graph);
  if (random.chance(0.15)) random.shuffle(order);
  const auto draw = [&](std::size_t at) {
    const Node v = order[at];
    order.erase(order.begin() + static_cast<std::ptrdiff_t>(at));
    return v;
  };
  NodeSet y{draw(order.size() - 1)};
  NodeSet x{draw(random.below(order.size()))};
  if (random.chance(0.3)) y = with(y, draw(random.below(order.size())));
  if (random.chance(0.3)) x = with(x, draw(random.below(order.size())));
  return {x, y};
}

api::IdentifyAnswer identify_in(const std::string& graph, const api::NameList& x = {"X"},
                                const api::NameList& y = {"Y"}) {
  return api::identify(api::GraphHandle::read(graph), {x, y});
}

TEST(IdentifyEffect, WritesTheFamiliarFormulas) {
  const auto formula = [](const std::string& graph) {
    return identify_in(graph).json()["formula"];
  };
  EXPECT_EQ(formula("Y -> X"), "P(Y | do(X)) = P(Y)");
  EXPECT_EQ(formula("X -> Y"), "P(Y | do(X)) = P(Y | X)");
  EXPECT_EQ(formula("X <- Z -> Y <- X"), "P(Y | do(X)) = sum_{Z} P(Y | X, Z) P(Z)");
  EXPECT_EQ(formula("X -> M -> Y <-> X"),
            "P(Y | do(X)) = sum_{M} P(M | X) sum_{X'} P(Y | X', M) P(X')");
  EXPECT_EQ(formula("W -> Z -> X -> Y; X <-> W <-> Y"),
            "P(Y | do(X)) = sum_{Z} P(Z) [sum_{W} P(Y | X, W, Z) P(X | W, Z) P(W)] / "
            "[sum_{W} P(X | W, Z) P(W)]");
}

TEST(IdentifyEffect, KeepsOddNamesApartFromTheFormula) {
  const api::Json json = identify_in(R"(X <- "a, b_$'" -> Y <- X)").json();
  EXPECT_EQ(json["formula"], R"(P(Y | do(X)) = sum_{"a, b_$'"} P(Y | X, "a, b_$'") P("a, b_$'"))");
  EXPECT_EQ(json["latex"], R"(P(Y \mid \mathrm{do}(X)) = \sum_{\text{a, b\_\$'}} )"
                           R"(P(Y \mid X, \text{a, b\_\$'}) P(\text{a, b\_\$'}))");
}

// After the two figures of Pearl (1995), of effects that are identified and that are not.
TEST(IdentifyEffect, AgreesWithPublishedVerdicts) {
  for (const char* graph : {"X -> Y; X -> Z -> Y; Z <-> Y", "Z -> X -> Y; Z -> Y; Z <-> Y",
                            "Z -> X -> Y; Z -> Y; Z <-> X", "X -> Z -> Y; X <-> Y",
                            "X -> A -> B -> Y; A -> Y; X -> Y; X <-> B; A <-> Y"}) {
    EXPECT_EQ(identify_in(graph).verdict(), true) << graph;
  }
  for (const char* graph :
       {"X -> Y; X <-> Y", "X -> Z -> Y; X <-> Z", "X -> Z -> Y; X -> Y; X <-> Z",
        "X -> Y; Z -> Y; X <-> Z <-> Y", "Z -> X -> Y; X <-> Y", "X -> Z -> Y; X <-> Y; Z <-> Y",
        "X -> A -> Y; B -> Y; X <-> B <-> A"}) {
    EXPECT_TRUE(identify_in(graph).found.is_ruled_out) << graph;
  }
}

TEST(IdentifyEffect, IdAlgorithmGivesTheTrueEffectUnlessThereIsAHedge) {
  Random random(6);
  int hedges = 0;
  for (int round = 0; round < 600; ++round) {
    const Graph graph = random_test_admg(5 + round % 2, 0.45, 0.25, random);
    const auto [x, y] = random_question(graph, random);
    const std::optional<Hedge> hedge = find_hedge(graph, x, y);
    ASSERT_EQ(hedge.has_value(), has_hedge_by_subsets(graph, x, y)) << graph << round;
    if (hedge) {
      ++hedges;
      ASSERT_FALSE(hedge->path.empty()) << graph;
      EXPECT_TRUE(contains(graph.parents(hedge->path.back().to), hedge->path.front().from));
      continue;
    }
    ASSERT_TRUE(gives_true_effect(id_formula(graph, x, y), graph, x, y, random));
  }
  EXPECT_GT(hedges, 100);
}

// Ratios are rare, except along a chain with as many hidden causes as leave the effect identified.
TEST(IdentifyEffect, IdAlgorithmGivesTheTrueEffectInTheHardestGraphs) {
  Random random(11);
  int ratios = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<Node> order = all_nodes(6 + round % 2);
    random.shuffle(order);
    std::vector<Edge> edges;
    for (std::size_t i = 1; i < order.size(); ++i) {
      edges.push_back({order[i - 1], order[i], kArrow});
      if (random.chance(0.3)) edges.push_back({order[random.below(i)], order[i], kArrow});
    }
    const Names names = Names::numbered(static_cast<Node>(order.size()));
    const auto [x, y] = random_question(Graph(names, edges), random);
    for (int tried = 0, hidden = 0; tried < 20 && hidden < 5; ++tried) {
      random.shuffle(order);
      edges.push_back({order[0], order[1], kBidirected});
      if (find_hedge(Graph(names, edges), x, y)) {
        edges.pop_back();
      } else {
        ++hidden;
      }
    }
    const Graph graph(names, edges);
    const std::optional<EffectFormula> formula = id_formula(graph, x, y);
    ASSERT_TRUE(gives_true_effect(formula, graph, x, y, random));
    ratios += formula && formula->text().find('/') != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(ratios, 10);
}

TEST(IdentifyEffect, EveryMethodGivesTheTrueEffectWithoutTheLatentNodes) {
  Random random(7);
  std::map<IdentifiedBy, int> uses;
  for (int round = 0; round < 1500; ++round) {
    Diagram diagram{random_test_admg(6, 0.4, 0.15, random), Kind::dag};
    const Graph& graph = diagram.graph;
    const auto [x, y] = random_question(graph, random);
    const Node latent = random.pick(subtract(all_nodes(6), unite(x, y)));
    diagram.node_attributes[latent]["latent"] = "";
    const EffectIdentification found = identify_effect(CausalGraph(diagram), x, y);
    const Graph seen = latent_projection(graph, std::array{latent});
    const auto in_seen = [&](Nodes nodes) { return seen.names().at(graph.names().of(nodes)); };
    ASSERT_EQ(found.is_ruled_out, has_hedge_by_subsets(seen, in_seen(x), in_seen(y))) << graph;
    ASSERT_NE(found.is_ruled_out, found.method.has_value());
    if (!found.method || !found.formula) continue;
    ++uses[*found.method];
    ASSERT_TRUE(gives_true_effect(found.formula, graph, x, y, random));
    ASSERT_EQ(found.formula->text().find(graph.names()[latent]), std::string::npos);
  }
  EXPECT_EQ(uses.size(), 4U);
}

// With some arrows of the truth known. If no formula is given, one member's must fail in another.
TEST(IdentifyEffect, IsSoundAndCompleteForCpdagsWithKnowledge) {
  Random random(8);
  int general = 0, ruled_out = 0;
  for (int round = 0; round < 400; ++round) {
    const Graph dag = random_test_admg(5, 0.55, 0, random);
    Graph written = essential_of(dag, GraphClass::dag);
    std::vector<Graph> members = enumerated_members(dag, GraphClass::dag);
    for (const Edge& edge : dag.edges()) {
      if (round % 2 == 0 || !random.chance(0.4)) continue;
      written.set(edge.from, edge.to, kArrow);
      std::erase_if(members,
                    [&](const Graph& one) { return one.ends(edge.from, edge.to) != kArrow; });
    }
    const auto [x, y] = random_question(dag, random);
    const EffectIdentification found = identify_effect(CausalGraph({written, Kind::pdag}), x, y);
    ASSERT_NE(found.is_ruled_out, found.method.has_value());
    const std::optional<EffectFormula> formula =
        found.method ? found.formula : id_formula(dag, x, y);
    const bool serves_all = std::ranges::all_of(members, [&, &x = x, &y = y](const Graph& member) {
      return static_cast<bool>(gives_true_effect(formula, member, x, y, random));
    });
    ASSERT_EQ(serves_all, found.method.has_value()) << written << " in round " << round;
    general += found.method == IdentifiedBy::id_algorithm ? 1 : 0;
    ruled_out += found.is_ruled_out ? 1 : 0;
  }
  EXPECT_GT(general, 10);
  EXPECT_GT(ruled_out, 50);
}

TEST(IdentifyEffect, IsSoundForTheMagAndPagOfTheTruth) {
  Random random(9);
  std::map<IdentifiedBy, int> uses;
  for (int round = 0; round < 1200; ++round) {
    const Graph truth = random_test_admg(6, 0.35, 0.12, random);
    const auto [x, y] = random_question(truth, random);
    const Graph mag = to_mag(truth);
    const Diagram diagram = round % 2 == 0 ? Diagram{mag, Kind::mag}
                                           : Diagram{essential_of(mag, GraphClass::mag), Kind::pag};
    const EffectIdentification found = identify_effect(CausalGraph(diagram), x, y);
    if (!found.method) continue;
    ++uses[*found.method];
    ASSERT_TRUE(gives_true_effect(found.formula, truth, x, y, random)) << diagram.graph;
  }
  EXPECT_GT(uses[IdentifiedBy::back_door], 30);
  EXPECT_GT(uses[IdentifiedBy::id_algorithm], 5);
}

TEST(IdentifyEffect, TakesLinesAsDependentErrors) {
  const std::string chain = "A -> X -> B; A -- C -- D; D -> B -> W -> Y; B -> Y; C -> Y; X -- W2";
  const api::IdentifyAnswer answer = identify_in(chain, {"X", "W"});
  const Graph errors =
      graph_of("A -> X -> B; A <-> C <-> D <-> A; D -> B -> W -> Y; B -> Y; C -> Y; X <-> W2");
  Random random(10);
  EXPECT_EQ(answer.found.method, IdentifiedBy::id_algorithm);
  EXPECT_TRUE(gives_true_effect(answer.found.formula, errors, answer.x, answer.y, random));
}

TEST(IdentifyEffect, ClaimsNoImpossibilityThatItHasNotShown) {
  EXPECT_TRUE(identify_in("mag { X -> Y }").found.is_ruled_out);
  EXPECT_TRUE(identify_in("pdag { X -- Y }").found.is_ruled_out);
  const api::IdentifyAnswer answer = identify_in("X -> Y; U [latent]; U -> X; U -> Y; A -- B -> X");
  EXPECT_FALSE(answer.found.is_ruled_out);
  EXPECT_TRUE(answer.text().starts_with("no: the effect of X on Y is not shown to be identified"));
}

TEST(IdentifyEffect, KeepsItsVerdictWhereTheFormulaIsTooLarge) {
  std::string graph = "W -> Z -> X -> Y; X <-> W <-> Y";
  for (int i = 0; i < 3000; ++i) graph += fmt::format("; X -> M{0} -> Y", i);
  const api::Json json = identify_in(graph).json();
  EXPECT_EQ(json["identified"], true);
  EXPECT_TRUE(json["formula"].is_null());
  EXPECT_NE(json["reason"].get<std::string>().find("5000 names"), std::string::npos);
}

}  // namespace
}  // namespace sepset
