// What yEd keeps only in the drawing of a GraphML file: the names of nodes and the ends of edges.
#pragma once

#include <pugixml.hpp>

#include "sepset/graph/graph.hpp"

namespace sepset {

/// The first label of a <node> that has text, on one line; empty if there is none.
std::string yed_label(pugi::xml_node node);

/// The marks of an <edge>, seen from its source, if it is drawn. Throws at a shape that is no mark.
std::optional<Ends> yed_ends(pugi::xml_node edge);

}  // namespace sepset
