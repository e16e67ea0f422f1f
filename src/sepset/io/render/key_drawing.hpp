// The key of a picture, with a sample of each look beside its meaning.
#pragma once

#include "sepset/io/render/canvas.hpp"

namespace sepset {

/// Draws down from the top left corner, in as many columns as fit the width, or else in one.
/// `scale` enlarges the text, but not the samples' lines, which stay true to the graph's.
void draw_key(const Key& key, Point corner, double width, double scale, Canvas& canvas);

/// The width of one column at a scale of 1, in points.
inline constexpr double kKeyColumn = 372;

}  // namespace sepset
