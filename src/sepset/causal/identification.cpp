#include "sepset/causal/identification.hpp"

#include "sepset/causal/adjustment_sets.hpp"
#include "sepset/equivalence/projection.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Past this, a chain graph gets no ADMG.
constexpr std::size_t kMostConfoundedPairs = 2'000'000;

std::optional<Graph> with_lines_confounded(const Graph& chain_graph, Nodes relevant) {
  std::vector<Edge> edges = chain_graph.edges();
  std::erase_if(edges, [](const Edge& edge) { return edge.ends == kLine; });
  std::size_t pairs = 0;
  for (NodeSet& nodes : group_by(components(chain_graph, kToNeighbours))) {
    std::erase_if(nodes, [&](Node v) { return !contains(relevant, v); });
    pairs += nodes.size() * nodes.size() / 2;
    if (pairs > kMostConfoundedPairs) return std::nullopt;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) edges.push_back({nodes[j], nodes[i], kBidirected});
    }
  }
  return Graph(chain_graph.names(), edges);
}

Graph with_invisible_arrows_confounded(const CausalGraph& mag) {
  std::vector<Edge> edges = mag.member().edges();
  const std::vector<ArrowStatus> statuses = mag.certain_arrows(edges);
  for (std::size_t i = 0; i < statuses.size(); ++i) {
    if (statuses[i] != ArrowStatus::sometimes) continue;
    edges.push_back({edges[i].from, edges[i].to, kBidirected});
  }
  return Graph(mag.names(), edges);
}

// The ADMG of the header's table. Only its part on the `relevant` nodes counts.
std::optional<Graph> admg_for_identification(const CausalGraph& graph, Nodes relevant) {
  if (!graph.time().empty() || graph.kind() == CausalKind::chain_class) return std::nullopt;
  if (graph.kind() == CausalKind::chain_graph) {
    return with_lines_confounded(graph.member(), relevant);
  }
  if (graph.kind() != CausalKind::ancestral) return graph.member();
  if (graph.marks().has_circles()) return std::nullopt;
  return with_invisible_arrows_confounded(graph);
}

FormulaProduct averaged_over(const NodeSet& covariates, FormulaProduct product) {
  if (covariates.empty()) return product;
  product.insert(product.begin() + (product[0].is_sum() ? 0 : 1), {covariates});
  return {formula_sum(covariates, std::move(product))};
}

FormulaProduct front_door_formula(const FrontDoor& door, const NodeSet& x, const NodeSet& y) {
  const auto& [mediators, covariates] = door;
  const NodeSet before = unite(x, covariates);
  const FormulaFactor onward = formula_sum(x, {{y, unite(before, mediators)}, {x, covariates}});
  return averaged_over(covariates, {formula_sum(mediators, {{mediators, before}, onward})});
}

Hedge hedge_among(const Names& names, Hedge hedge, const Names& own) {
  hedge.nodes = names.at(own.of(hedge.nodes));
  hedge.roots = names.at(own.of(hedge.roots));
  for (Edge& edge : hedge.path)
    edge = {names.at(own[edge.from]), names.at(own[edge.to]), edge.ends};
  return hedge;
}

}  // namespace

EffectIdentification identify_effect(const CausalGraph& graph, const NodeSet& x, const NodeSet& y) {
  const Names& names = graph.names();
  const Adjustment adjustment(graph, {x, y});
  EffectIdentification found;
  const auto conclude = [&](IdentifiedBy method, FormulaProduct product) {
    found.method = method;
    found.formula = {names, x, y, std::move(product)};
    return found;
  };
  if (!adjustment.may_have_effect()) return conclude(IdentifiedBy::no_causal_path, {{y}});

  const bool is_timeless = graph.time().empty();
  const bool is_of_dags =
      graph.kind() == CausalKind::diagram || graph.kind() == CausalKind::dag_class;
  if (!adjustment.is_amenable()) {
    found.unsettled = why_no_set(adjustment).path;
    // Knowledge may exclude the member of a PAG in which the first edge hides a common cause.
    found.is_ruled_out =
        is_timeless &&
        (is_of_dags || (graph.kind() == CausalKind::ancestral && !graph.has_knowledge()));
    return found;
  }

  const NodeSet observed = subtract(all_nodes(names.size()), graph.latent());
  if (graph.kind() == CausalKind::diagram && is_timeless && x.size() == 1 && y.size() == 1) {
    found.instruments = find_instruments(graph.member(), observed, x[0], y[0]);
  }

  std::optional<NodeSet> set;
  for_each_minimal_set(adjustment, [&](const NodeSet& first) {
    set = first;
    return false;
  });
  if (set) {
    found.covariates = *set;
    return conclude(IdentifiedBy::back_door, averaged_over(*set, {{y, unite(x, *set)}}));
  }

  const NodeSet relevant = ancestors(graph.member(), unite(x, y));
  const std::optional<Graph> admg = admg_for_identification(graph, relevant);
  if (!admg) return found;
  if (const std::optional<FrontDoor> door = find_front_door(*admg, observed, x, y)) {
    found.mediators = door->mediators;
    found.covariates = door->covariates;
    return conclude(IdentifiedBy::front_door, front_door_formula(*door, x, y));
  }

  const auto in = [&](const Graph& part, Nodes nodes) { return part.names().at(names.of(nodes)); };
  Graph seen = admg->induced(relevant);
  seen = latent_projection(seen, in(seen, intersect(graph.latent(), relevant)));
  if (const std::optional<Hedge> hedge = find_hedge(seen, in(seen, x), in(seen, y))) {
    found.is_ruled_out = is_of_dags;
    if (is_of_dags) found.hedge = hedge_among(names, *hedge, seen.names());
    return found;
  }
  found.method = IdentifiedBy::id_algorithm;
  found.formula = id_formula(seen, in(seen, x), in(seen, y));
  return found;
}

}  // namespace sepset
