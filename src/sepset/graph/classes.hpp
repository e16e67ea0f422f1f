// The seven graph classes, and why a graph is outside one.
//
// MAMP chain graphs (Peña 2014) obey three constraints:
//   C1  no semidirected cycle: one that has a `->` and follows every `->` forwards;
//   C2  no cycle of one `<->` and otherwise `--` edges;
//   C3  the undirected neighbours of a node that has a spouse are joined pairwise by `--`.
// Ancestral graphs and MAGs are those of Richardson and Spirtes (2002).
//
// Cost: linear for `dag`, `amp`, `mvr` and `admg`; C3 adds the size of its cliques; `ancestral`
// and `mag` search the ancestors of each node that has a spouse.
#pragma once

#include "sepset/graph/class_traits.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

/// The edge types that the class has, with both directions of `->`.
std::vector<Ends> edge_types(GraphClass family);

struct Violation {
  std::string reason;  ///< A phrase that shows the path.
  Path path;           ///< The offending edge, cycle or path.
};

std::optional<Violation> find_violation(const Graph& graph, GraphClass family);

inline bool belongs_to(const Graph& graph, GraphClass family) {
  return !find_violation(graph, family);
}

/// Throws, with the violation, unless the graph belongs to the class.
void require_class(const Graph& graph, GraphClass family);

/// From narrow to wide.
std::vector<GraphClass> classes_of(const Graph& graph);

}  // namespace sepset
