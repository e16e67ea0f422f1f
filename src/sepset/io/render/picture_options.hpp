// What a user may choose about a picture. api/drawing_options.cpp has the names of the options.
#pragma once

#include <optional>

#include "sepset/base/words.hpp"

namespace sepset {

/// What the thickness of an edge, or the number on it, stands for.
enum class EdgeMeasure : std::uint8_t { size, support, none };
inline constexpr Vocabulary<EdgeMeasure, 3> kEdgeMeasures{"measure", {"size", "support", "none"}};

enum class KeyPlace : std::uint8_t { below, right, none };
inline constexpr Vocabulary<KeyPlace, 3> kKeyPlaces{"place", {"below", "right", "none"}};

/// Arrows point down in `layers`, and to the right in `across`.
enum class Layout : std::uint8_t { layers, across, springs, circle };
inline constexpr Vocabulary<Layout, 4> kLayouts{"layout",
                                                {"layers", "across", "springs", "circle"}};

struct PictureOptions {
  std::vector<std::string> labels = {};       ///< Each is `NODE=TEXT`.
  std::vector<std::string> node_groups = {};  ///< Each is `GROUP=NODE,NODE`, with wildcards.
  std::optional<EdgeMeasure> thickness = {};  ///< By default the first that the graph has.
  EdgeMeasure edge_labels = EdgeMeasure::none;
  KeyPlace key = KeyPlace::below;
  std::optional<Layout> layout = {};  ///< By default the stored positions, or one that suits.
  double font_size = 12;              ///< Of the names, in points, before any scaling.
  /// In inches. The picture is scaled to fit them, and keeps its shape.
  std::optional<double> width = {};
  std::optional<double> height = {};
  std::optional<int> dpi = {};  ///< Of a PNG file.
};

/// A very large picture gets fewer, unless a number was asked for.
inline constexpr int kUsualDpi = 150;

}  // namespace sepset
