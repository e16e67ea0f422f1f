// The numbers of an edge as its look. The sign is its colour and line, the size its thickness, and
// the bootstrap's support its paleness. The arrowheads have a support of their own.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// From the attributes `correlation` or `association`, `support` and `head_support`. Throws if one
/// is out of its range, or if the options ask for one that no edge has.
void style_measures(const Diagram& diagram, const PictureOptions& options, Styling& styling);

}  // namespace sepset
