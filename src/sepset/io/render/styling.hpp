// How a picture draws each edge and node, with the key that explains it.
#pragma once

#include "sepset/graph/diagram.hpp"
#include "sepset/graph/time_slices.hpp"
#include "sepset/io/render/looks.hpp"
#include "sepset/io/render/picture_options.hpp"

namespace sepset {

/// It comes after all others.
inline constexpr std::size_t kNoTier = SIZE_MAX;

struct NodeStyle {
  std::string label;            ///< Plain text, which may have line ends.
  std::string attributes = {};  ///< Graphviz's, each after a comma.
  std::size_t group = 0;        ///< The first is 1, and 0 is none.
  std::size_t tier = kNoTier;
};

struct Styling {
  std::map<Edge, Stroke> strokes;  ///< By canonical edge.
  std::map<Edge, std::string> edge_labels;
  bool labels_interrupt = false;  ///< They lie on their lines, and not beside them.
  std::vector<NodeStyle> nodes;
  double font_size = 0;
  std::optional<Layout> layout;  ///< None if the stored positions hold.
  std::vector<NodeSet> blocks;   ///< The chain components that get a box.
  bool has_bands = false;        ///< One for each tier.
  /// A time series is drawn with one node for each variable. Its repeated edges have no stroke.
  TimeSlices time;
  Key key;

  bool is_layered() const { return layout == Layout::layers || layout == Layout::across; }
};

/// Where nodes are flagged `exposure` and `outcome`, the strokes show the paths between them: for
/// the total effect, or with the graph's attribute `effect=direct` for the direct one. Throws at an
/// attribute or an option that makes no sense for this graph.
Styling style_of(const Diagram& diagram, const PictureOptions& options = {});

}  // namespace sepset
