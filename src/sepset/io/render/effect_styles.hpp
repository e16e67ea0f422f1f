// A picture of the paths that carry an effect or bias it.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// Returns false unless the flags put a question that has an answer. It shows each node of a time
/// series, since a question may name any.
bool style_effect(const Diagram& diagram, Styling& styling);

}  // namespace sepset
