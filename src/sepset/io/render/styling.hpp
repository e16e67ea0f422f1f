// How a picture draws each edge and groups the nodes, with the key that explains it. Every
// distinction shows in a line's style or ends as well as in its colour. The colours are from Okabe
// and Ito's palette for colour-blind readers.
#pragma once

#include "sepset/graph/diagram.hpp"
#include "sepset/graph/time_slices.hpp"

namespace sepset {

/// Graphviz's names for each.
struct Stroke {
  std::string_view colour = "#333333";
  std::string_view line = "solid";
  std::string_view head = "normal";
  double width = 1;

  auto operator<=>(const Stroke&) const = default;
};

/// Graphviz's attributes for the nodes that have a flag, with their row of the key.
struct NodeLook {
  std::string_view flag;
  std::string_view attributes;
  std::string_view look;
  std::string_view meaning;
};

inline constexpr NodeLook kNodeLooks[] = {
    {"latent", "style=dashed", "dashed node", "a latent variable"},
    {"selected", "shape=box", "box", "a selection variable"},
    {"exposure", "penwidth=3, color=\"#0072b2\"", "thick outline", "the exposure"},
    {"outcome", "peripheries=2, color=\"#0072b2\"", "double outline", "the outcome"},
    {"adjusted", "shape=box, fillcolor=\"#555555\", fontcolor=white", "dark box", "adjusted for"},
};

struct Styling {
  std::map<Edge, Stroke> strokes;  ///< By canonical edge.
  std::vector<NodeSet> groups;     ///< The chain components that get a box.
  /// A time series is drawn with one node for each variable. Its repeated edges have no stroke.
  TimeSlices time;
  std::string title;
  /// What the reader sees, and what it means. Fixed wording that holds no name and no markup.
  std::vector<std::array<std::string, 2>> key;
};

/// Where nodes are flagged `exposure` and `outcome`, the strokes show the paths between them: for
/// the total effect, or with the graph's attribute `effect=direct` for the direct one. Throws if an
/// edge's `support` is no share.
Styling style_of(const Diagram& diagram);

/// The edges of two graphs with the same nodes, for one picture. Each that is not in both has the
/// attribute `difference`: `missing`, `extra`, or on a pair whose edges differ, `changed` for the
/// learned one and `replaced` for the true one.
Diagram difference(const Diagram& truth, const Diagram& learned);

}  // namespace sepset
