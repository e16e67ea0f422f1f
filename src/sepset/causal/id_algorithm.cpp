#include "sepset/causal/id_algorithm.hpp"

#include "sepset/causal/formula_algebra.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Each node that is tried costs a whole formula.
constexpr Node kMostNodesToPrune = 40;

// The sets that the algorithm passes through, which need no formula.
class IdDistricts {
 public:
  IdDistricts(const Graph& admg, Nodes x, Nodes y)
      : graph_(admg),
        reach_(admg.size()),
        relevant_(ancestors(admg, y)),
        affecting_(within(subtract(relevant_, x), y, kToParents)) {
    Marker seen(admg.size());
    for (const Node v : affecting_) {
      if (seen.has(v)) continue;
      targets_.push_back(within(affecting_, std::array{v}, kToSpouses));
      for (const Node u : targets_.back()) seen.add(u);
    }
  }

  // The ancestors of Y, those of them that form D, and the districts of D.
  const NodeSet& relevant() const { return relevant_; }
  const NodeSet& affecting() const { return affecting_; }
  const std::vector<NodeSet>& targets() const { return targets_; }

  NodeSet district_within(Nodes nodes, Nodes of) { return within(nodes, of, kToSpouses); }
  NodeSet ancestors_within(Nodes nodes, Nodes of) { return within(nodes, of, kToParents); }

 private:
  template <class Follow>
  NodeSet within(Nodes nodes, Nodes sources, Follow follow) {
    return to_set(reach_.from(graph_, sources, [&](const Link& link) {
      return follow(link) && contains(nodes, link.node);
    }));
  }

  const Graph& graph_;
  Reach reach_;
  NodeSet relevant_;
  NodeSet affecting_;
  std::vector<NodeSet> targets_;
};

Path confounded_child_path(const Graph& admg, Nodes x, Nodes hedge) {
  Reach reach(admg.size());
  const auto stays = [&](const Link& link) {
    return kToSpouses(link) && contains(hedge, link.node);
  };
  for (const Node exposure : intersect(x, hedge)) {
    const NodeSet children = subtract(intersect(admg.linked(exposure, kArrow), hedge), x);
    if (children.empty()) continue;
    for (const Node v : reach.from(admg, exposure, stays)) {
      if (contains(children, v)) return shortest_path(admg, exposure, v, stays);
    }
  }
  return {};
}

class IdDerivation {
 public:
  IdDerivation(const Graph& admg, Nodes x, Nodes y)
      : graph_(admg),
        x_(x),
        y_(y),
        districts_(admg, x, y),
        algebra_(admg),
        rank_(topological_ranks(admg)) {}

  FormulaProduct effect() {
    if (districts_.affecting().size() > kMostFormulaLength) throw FormulaAlgebra::TooLong{};
    FormulaProduct product;
    for (const NodeSet& target : districts_.targets()) append(product, q_of(target));
    product = algebra_.summed(subtract(districts_.affecting(), y_), std::move(product));

    // The value is the same for all values of any other variable that is left.
    const NodeSet idle = subtract(free_variables(product), unite(x_, y_));
    if (idle.empty()) return product;
    append(product, {{idle}});
    const FormulaProduct plain{formula_sum(idle, algebra_.simplified(product))};
    product = algebra_.summed(idle, std::move(product));
    return formula_length(product) < formula_length(plain) ? product : plain;
  }

 private:
  static void append(FormulaProduct& product, const FormulaProduct& more, bool divides = false) {
    for (const FormulaFactor& factor : more) {
      product.push_back(factor);
      product.back().divides = factor.divides != divides;
    }
    if (formula_length(product) > kMostFormulaLength) throw FormulaAlgebra::TooLong{};
  }

  // Each node given those before it, of which only its district among them and its parents matter.
  FormulaProduct q_of_whole_district(const NodeSet& district) {
    FormulaProduct product;
    for (const Node v : district) {
      NodeSet before = district;
      std::erase_if(before, [&](Node u) { return rank_[u] > rank_[v]; });
      NodeSet given = districts_.district_within(before, std::array{v});
      for (const Node u : NodeSet(given)) given = unite(given, graph_.parents(u));
      append(product, {{{v}, without(given, v)}});
    }
    return product;
  }

  // Lemma 4 of Tian and Pearl: each run of the district's nodes gives a ratio of two margins of q.
  FormulaProduct q_of_district(Nodes district, std::vector<Node> nodes, FormulaProduct q) {
    std::ranges::sort(nodes, {}, [&](Node v) { return rank_[v]; });
    FormulaProduct product;
    for (std::size_t left = district.size(); left > 0;) {
      const bool is_inside = contains(district, nodes.back());
      std::vector<Node> run;
      for (; !nodes.empty() && contains(district, nodes.back()) == is_inside; nodes.pop_back()) {
        run.push_back(nodes.back());
      }
      if (is_inside) append(product, q);
      q = nodes.empty() ? FormulaProduct() : algebra_.summed(to_set(run), std::move(q));
      if (!is_inside) continue;
      append(product, q, true);
      product = algebra_.simplified(std::move(product));
      left -= run.size();
    }
    return product;
  }

  FormulaProduct q_of(const NodeSet& target) {
    NodeSet nodes = districts_.district_within(districts_.relevant(), target);
    FormulaProduct q = q_of_whole_district(nodes);
    while (nodes != target) {
      const NodeSet above = districts_.ancestors_within(nodes, target);
      if (above == nodes) fail("the effect has no formula, since the graph has a hedge");
      q = algebra_.summed(subtract(nodes, above), std::move(q));
      nodes = districts_.district_within(above, target);
      q = q_of_district(nodes, above, std::move(q));
    }
    return q;
  }

  const Graph& graph_;
  Nodes x_;
  Nodes y_;
  IdDistricts districts_;
  FormulaAlgebra algebra_;
  std::vector<Node> rank_;
};

std::optional<EffectFormula> derive_formula(const Graph& admg, const NodeSet& x, const NodeSet& y) {
  try {
    return EffectFormula{admg.names(), x, y, IdDerivation(admg, x, y).effect()};
  } catch (const FormulaAlgebra::TooLong&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Hedge> find_hedge(const Graph& admg, Nodes x, Nodes y) {
  IdDistricts districts(admg, x, y);
  // A district without an exposure has no hedge.
  const NodeSet confounded =
      districts.district_within(districts.relevant(), intersect(x, districts.relevant()));
  for (const NodeSet& target : districts.targets()) {
    if (!contains(confounded, target[0])) continue;
    for (NodeSet nodes = districts.ancestors_within(confounded, target); nodes != target;) {
      NodeSet fewer = districts.ancestors_within(districts.district_within(nodes, target), target);
      if (fewer == nodes) return Hedge{nodes, target, confounded_child_path(admg, x, nodes)};
      nodes = std::move(fewer);
    }
  }
  return std::nullopt;
}

std::optional<EffectFormula> id_formula(const Graph& admg, Nodes x, Nodes y) {
  const Names& names = admg.names();
  const auto in = [&](const Graph& graph, Nodes nodes) {
    return graph.names().at(names.of(nodes));
  };
  const NodeSet ends = unite(x, y);
  const NodeSet relevant = ancestors(admg, y);
  Graph graph = admg.induced(unite(relevant, x));
  std::optional<EffectFormula> best = derive_formula(graph, in(graph, x), in(graph, y));
  if (graph.size() > kMostNodesToPrune) return best;
  for (const Node v : topological_order(admg)) {
    if (!contains(relevant, v) || contains(ends, v)) continue;
    Graph smaller = latent_projection(graph, in(graph, std::array{v}));
    if (find_hedge(smaller, in(smaller, x), in(smaller, y))) continue;
    std::optional<EffectFormula> other = derive_formula(smaller, in(smaller, x), in(smaller, y));
    if (best && (!other || formula_length(other->product) > formula_length(best->product)))
      continue;
    best = std::move(other);
    graph = std::move(smaller);
  }
  return best;
}

}  // namespace sepset
