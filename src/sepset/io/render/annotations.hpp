// What the result of `learn` says beyond its graph, and a picture shows: the size of each edge, the
// support of its arrowheads, and the tiers. They are kept by name, so they also fit a subgraph.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/graph/diagram.hpp"

namespace sepset {

struct Annotations {
  /// By from, type and to: `correlation` or `association`; `joined`, the support unrounded;
  /// `head_support`, the `arrowhead_share`; and the flag `reverse_ruled_out`.
  std::map<std::array<std::string, 3>, Attributes> edges;
  std::map<std::string, std::size_t> tiers;  ///< The first is 1.

  bool empty() const { return edges.empty() && tiers.empty(); }
};

/// Empty for the JSON of a plain graph. Entries of the wrong form are passed over.
Annotations annotations_of(const nlohmann::ordered_json& result);

/// The same from the text of a graph's file, in any format.
Annotations annotations_in_file(std::string_view text);

/// The diagram with the annotations as attributes of its edges, and `tier` of its nodes.
Diagram with_annotations(Diagram diagram, const Annotations& annotations);

}  // namespace sepset
