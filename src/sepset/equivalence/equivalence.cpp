#include "sepset/equivalence/equivalence.hpp"

#include <cmath>

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/equivalence/reduced_sets.hpp"
#include "sepset/equivalence/separator.hpp"
#include "sepset/run/work_meter.hpp"

namespace sepset {
namespace {

using Method = EquivalenceMethod;

// A path x *-> k <-> ... <-> b <-> y in g whose nodes k are parents of y, while h has b -> y.
std::optional<Pair> collider_only_in(const Graph& g, const Graph& h) {
  Reach parents(g.size());
  for (Node y = 0; y < g.size(); ++y) {
    std::vector<Node> disputed;
    for (std::size_t i = 0; i < g.links(y).size(); ++i) {
      if (kToSpouses(g.links(y)[i]) && kToParents(h.links(y)[i]))
        disputed.push_back(g.links(y)[i].node);
    }
    const auto to_parent_of_y = [&](const Link& link) {
      return kToSpouses(link) && g.ends(link.node, y) == kArrow;
    };
    for (const Node k : Nodes(parents.from(g, disputed, to_parent_of_y)).subspan(disputed.size())) {
      for (const Link& x : g.links(k)) {
        if (x.ends.near == Mark::head && !g.adjacent(x.node, y)) return pair_of(x.node, y);
      }
    }
  }
  return std::nullopt;
}

// A witness without the given nodes that it does not need, if it then still is one.
Statement shortened(const Statement& witness, const Graph& holds_in, const Graph& fails_in) {
  const Statement shorter = trimmed(holds_in, witness);
  return holds(fails_in, shorter) ? witness : shorter;
}

WorkMeter pairwise_meter(const Model& model, const Context& context) {
  constexpr double kWorkPastLimit = 2e8;
  const Node most = is_chain_class(model.family) ? kMostPairwiseChainNodes : kMostPairwiseMagNodes;
  return {model.graph.size() <= most ? INFINITY : kWorkPastLimit,
          fmt::format("this comparison must check every pair of nodes, which is limited to {} "
                      "nodes, and the graphs have {}; compare smaller parts of them",
                      most, model.graph.size()),
          context};
}

// The first pairwise statement of h that fails in g.
std::optional<Statement> failing_statement(const Model& g, const Model& h, const Context& context) {
  std::optional<Statement> last;
  std::vector<bool> connected;
  WorkMeter meter = pairwise_meter(h, context);
  const std::size_t search = g.graph.size() + g.graph.edge_count();
  const bool fails = PairwiseStatements(h.graph, h.family).any([&](const Statement& statement) {
    if (!last || last->x != statement.x)
      context.checkpoint("checking nodes", statement.x, h.graph.size());
    if (!last || last->x != statement.x || last->given != statement.given) {
      meter.spend(search);
      connected = connected_to(g.graph, statement.x, statement.given);
    }
    meter.spend(10 + 4 * statement.given.size());
    last = statement;
    return static_cast<bool>(connected[statement.y]);
  });
  if (!fails || !last) return std::nullopt;
  return shortened(*last, h.graph, g.graph);
}

Comparison compare_pairwise(const Model& g, const Model& h, const Context& context) {
  if (auto witness = failing_statement(h, g, context)) return {Method::pairwise, witness, true};
  return {Method::pairwise, failing_statement(g, h, context), false};
}

// A separation of only one of two graphs that differ, sought among these nodes first.
Comparison witness_among(const Model& g, const Model& h, Nodes nodes, Method method) {
  Comparison result{method};
  for (const Model* model : {&g, &h}) {
    const Graph& other = model == &g ? h.graph : g.graph;
    PairwiseStatements statements(model->graph, model->family);
    result.holds_in_first = model == &g;
    const bool found = any_subset(nodes, 2, [&](Nodes pair) {
      if (model->graph.adjacent(pair[0], pair[1])) return false;
      const Statement statement = statements.of(pair[0], pair[1]);
      if (holds(other, statement)) return false;
      result.witness = shortened(statement, model->graph, other);
      return true;
    });
    if (found) return result;
  }
  return compare_pairwise(g, h, {});
}

Comparison verdict(const Model& g, const Model& h, std::optional<Pair> pair, Method method) {
  return pair ? witness_among(g, h, std::array{pair->first, pair->second}, method)
              : Comparison{method};
}

std::optional<Pair> local_difference(const Graph& g, const Graph& h) {
  const std::optional<Pair> pair = differing_adjacency(g, h);
  return pair ? pair : differing_triplex(g, h);
}

Comparison compare_mags(const Model& g, const Model& h, Method method) {
  if (method == Method::sets) {
    const std::optional<NodeSet> set = differing_reduced_set(g.graph, h.graph);
    return set ? witness_among(g, h, *set, method) : Comparison{method};
  }
  const std::optional<Pair> pair = local_difference(g.graph, h.graph);
  return verdict(g, h, pair ? pair : differing_discriminating_path(g.graph, h.graph), method);
}

bool is_chain_graph(const Model& model) {
  return is_chain_class(model.family) || belongs_to(model.graph, GraphClass::mamp);
}

// The answer, if a method faster than the pairwise one gives it. Both models are maximal.
std::optional<Comparison> compare_quickly(const Model& g, const Model& h) {
  const bool has_mag = !is_chain_class(g.family) || !is_chain_class(h.family);
  const Method method = has_mag ? Method::paths : Method::triplexes;
  const std::optional<Pair> pair = local_difference(g.graph, h.graph);
  if (pair || !has_mag) return verdict(g, h, pair, method);
  const auto mag_at_hand = [](const Model& model, std::optional<Graph>& store) -> const Graph* {
    if (!is_chain_class(model.family) || belongs_to(model.graph, GraphClass::mag))
      return &model.graph;
    store = triplex_equivalent(model.graph, GraphClass::mvr);
    return store ? &*store : nullptr;
  };
  std::optional<Graph> store;  // at most one of the two is a chain graph
  const Graph* first = mag_at_hand(g, store);
  const Graph* second = mag_at_hand(h, store);
  if (first != nullptr && second != nullptr) {
    const std::optional<Pair> ends = differing_discriminating_path(*first, *second);
    if (!ends) return Comparison{method};
    return verdict({*first, GraphClass::mag, {}}, {*second, GraphClass::mag, {}}, ends, method);
  }
  if (is_chain_graph(g) && is_chain_graph(h)) return Comparison{Method::triplexes};
  return std::nullopt;
}

}  // namespace

std::optional<Pair> differing_discriminating_path(const Graph& g, const Graph& h) {
  const std::optional<Pair> pair = collider_only_in(g, h);
  return pair ? pair : collider_only_in(h, g);
}

Comparison equivalent(const Model& g, const Model& h, std::optional<EquivalenceMethod> method,
                      const Context& context) {
  require_same_nodes(g.graph.names(), h.graph.names());
  if (!is_maximal(g) || !is_maximal(h)) return equivalent(maximal(g), maximal(h), method, context);
  if (!method) {
    const std::optional<Comparison> quick = compare_quickly(g, h);
    return quick ? *quick : compare_pairwise(g, h, context);
  }
  if (method == Method::pairwise) return compare_pairwise(g, h, context);
  if (method != Method::triplexes) {
    return compare_mags({as_mag(g), GraphClass::mag, {}}, {as_mag(h), GraphClass::mag, {}},
                        *method);
  }
  if (!is_chain_graph(g) || !is_chain_graph(h)) {
    fail("the method triplexes needs two chain graphs; leave the method out");
  }
  return verdict(g, h, local_difference(g.graph, h.graph), *method);
}

Comparison implies(const Model& g, const Model& h, const Context& context) {
  require_same_nodes(g.graph.names(), h.graph.names());
  if (!is_maximal(g) || !is_maximal(h)) return implies(maximal(g), maximal(h), context);
  bool is_subgraph = true;
  for (const auto& [a, b, ends] : g.graph.edges()) {
    if (!h.graph.adjacent(a, b)) {
      return {Method::pairwise, trimmed(h.graph, PairwiseStatements(h.graph, h.family).of(a, b))};
    }
    is_subgraph = is_subgraph && h.graph.ends(a, b) == ends;
  }
  if (is_subgraph) return {Method::pairwise};  // an open walk of g is one of h
  // The witness is sought among the separations of h first.
  if (const auto quick = compare_quickly(h, g);
      quick && (!quick->witness || quick->holds_in_first)) {
    return {quick->method, quick->witness};
  }
  return {Method::pairwise, failing_statement(g, h, context)};
}

}  // namespace sepset
