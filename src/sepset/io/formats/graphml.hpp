// GraphML. Every edge is stored as directed, as NetworkX allows no mixture; its type is in the data
// `kind`, and the header in the graph's data `kind`. Attributes are data too, and flags booleans.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

bool is_graphml(std::string_view text);

/// Also reads the files of NetworkX, igraph, Gephi and yEd. An edge that shows no type is `->` if
/// it is directed, and else `--`. Errors name the line.
Diagram parse_graphml(std::string_view text);

std::string format_graphml(const Diagram& diagram);

}  // namespace sepset
