// A picture of a learned graph against the true one.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

/// The edges of two graphs with the same nodes, for one picture. Each that is not in both has the
/// attribute `difference`: `missing`, `extra` or `changed`. A changed edge has its learned type,
/// and the true one as the attribute `true`.
Diagram difference(const Diagram& truth, const Diagram& learned);

/// For such a diagram.
void style_differences(const Diagram& diagram, Styling& styling);

/// Such as "true: → B" for a changed edge, and otherwise empty. The nodes must have their labels.
std::string true_edge_label(const Diagram& diagram, const Edge& edge, const Styling& styling);

}  // namespace sepset
