#include "sepset/stats/fit/identification.hpp"

#include <set>
#include <tuple>

#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

// Why an estimate is not the drawn graph's parameter; nothing if it is.
using Objection = std::optional<std::string>;

// Nodes are numbered as in the drawn graph.
class IdentificationRules {
 public:
  IdentificationRules(const Model& fitted, const NodeSet& observed)
      : drawn_(drawn_model(fitted).graph),
        written_(written_graph(fitted)),
        selected_(fitted.selected),
        descendants_(drawn_.size()),
        error_objections_(drawn_.size(), "it is not observed") {
    std::vector<Edge> edges = fitted.graph.edges();
    for (Edge& edge : edges) edge = {observed[edge.from], observed[edge.to], edge.ends};
    mag_ = Graph(drawn_.names(), edges);
    for (const Node v : observed) error_objections_[v] = against_own_error(v);
  }

  Objection against(EstimateKind kind, const Edge& edge) {
    const Node a = edge.from;
    const Node b = edge.to;
    if (kind == EstimateKind::variance) return error_objections_[a];
    if (a != b && !contains(drawn_.linked(a, edge.ends), b))
      return "the edge's type is not settled";
    if (kind == EstimateKind::coefficient) return against_coefficient(a, b);
    if (kind == EstimateKind::precision) return against_precision(edge);
    if (Objection found = against_errors(std::array{a, b})) return found;
    return against_edge(edge);
  }

 private:
  const std::string& name(Node v) const { return drawn_.names()[v]; }

  // Where the written graph is a class, a node's equation may differ from one member to the next.
  Objection against_equation(Node v) const {
    if (std::ranges::equal(drawn_.links(v), written_.links(v))) return std::nullopt;
    return fmt::format("the graph does not settle the parents of {}", name(v));
  }

  Objection against_edge(const Edge& edge) const {
    if (mag_.ends(edge.from, edge.to) == edge.ends) return std::nullopt;
    return "the MAG has an edge of another type here";
  }

  // A path from v to `others` that is open without the arrows from `parents` to v.
  Path open_path_without(Nodes parents, Node v, Nodes others, Nodes given) {
    for (const Node spouse : drawn_.spouses(v)) {
      if (contains(parents, spouse)) return {{v, spouse, kBidirected}};
    }
    for (const Node parent : parents) drawn_.set(parent, v, std::nullopt);
    Path path = open_path(drawn_, Nodes(&v, 1), others, given);
    for (const Node parent : parents) drawn_.set(parent, v, kArrow);
    return path;
  }

  Objection against_coefficient(Node parent, Node child) {
    if (Objection found = against_equation(child)) return found;
    const NodeSet given = unite(without(mag_.parents(child), parent), selected_);
    descendants_.from(drawn_, child, kToChildren);
    for (const Node v : given) {
      if (!descendants_.has(v)) continue;
      return fmt::format("the fit is conditional on {}, a descendant of {}", name(v), name(child));
    }
    const Path path = open_path_without(Nodes(&parent, 1), child, Nodes(&parent, 1), given);
    if (path.empty()) return against_edge({parent, child, kArrow});
    return fmt::format("it is confounded by {}, which is open given {}", drawn_.describe(path),
                       drawn_.names().braced(given));
  }

  Objection against_own_error(Node v) {
    if (Objection found = against_equation(v)) return found;
    const NodeSet parents = drawn_.parents(v);
    const Path path = open_path_without(parents, v, unite(parents, selected_), {});
    if (!path.empty()) {
      return fmt::format("the error of {} depends on {} through {}", name(v), name(path.back().to),
                         drawn_.describe(path));
    }
    const NodeSet fitted = mag_.parents(v);
    if (fitted == parents) return std::nullopt;
    return fmt::format("{} has the parents {}, but is regressed on {}", name(v),
                       drawn_.names().braced(parents), drawn_.names().braced(fitted));
  }

  Objection against_errors(Nodes nodes) const {
    for (const Node v : nodes) {
      if (error_objections_[v]) return error_objections_[v];
    }
    return std::nullopt;
  }

  Objection against_precision(const Edge& edge) const {
    const auto component_in = [&](const Graph& graph) {
      return to_set(Reach(graph.size()).from(graph, edge.from, kToNeighbours));
    };
    const NodeSet component = component_in(drawn_);
    if (component != component_in(mag_)) return "the MAG joins other nodes by -- edges";
    if (Objection found = against_errors(component)) return found;
    return edge.from == edge.to ? std::nullopt : against_edge(edge);
  }

  Graph drawn_;  // a copy, from which arrows are taken for a moment
  const Graph& written_;
  Graph mag_;
  const NodeSet& selected_;
  Reach descendants_;
  std::vector<Objection> error_objections_;
};

// Of a written graph. An edge whose type is open counts as a coefficient, as it may be an arrow.
std::vector<std::pair<EstimateKind, Edge>> parameters_of(const Graph& graph, const Graph& member) {
  std::vector<std::pair<EstimateKind, Edge>> parameters;
  for (const Edge& edge : graph.edges()) {
    EstimateKind kind = EstimateKind::coefficient;
    if (edge.ends == kBidirected) kind = EstimateKind::covariance;
    if (member.ends(edge.from, edge.to) == kLine) kind = EstimateKind::precision;
    parameters.emplace_back(kind, edge);
  }
  for (Node v = 0; v < graph.size(); ++v) {
    parameters.emplace_back(EstimateKind::variance, Edge{v, v, kBidirected});
    if (member.neighbours(v).empty()) continue;
    parameters.emplace_back(EstimateKind::precision, Edge{v, v, kLine});
  }
  std::ranges::sort(parameters);
  return parameters;
}

}  // namespace

Identification identify(const Model& fitted, std::span<const Estimate> estimates) {
  const Graph& drawn = drawn_model(fitted).graph;
  if (fitted.graph == drawn) return {{estimates.begin(), estimates.end()}, {}};
  const NodeSet observed = drawn.names().at(fitted.graph.names().all());
  IdentificationRules rules(fitted, observed);
  Identification result;
  std::set<std::tuple<EstimateKind, Node, Node>> identified;
  for (const auto& [kind, edge] :
       parameters_of(written_graph(fitted).induced(observed), drawn.induced(observed))) {
    if (Objection found =
            rules.against(kind, {observed[edge.from], observed[edge.to], edge.ends})) {
      result.withheld.push_back({kind, edge, std::move(*found)});
    } else {
      identified.emplace(kind, edge.from, edge.to);
    }
  }
  for (const Estimate& estimate : estimates) {
    if (identified.contains({estimate.kind, estimate.edge.from, estimate.edge.to})) {
      result.estimates.push_back(estimate);
    }
  }
  return result;
}

}  // namespace sepset
