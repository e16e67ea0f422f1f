// Graphs in tests: written as text, and shown as text when an expectation fails.
#pragma once

#include <ostream>

#include "sepset/graph/classes.hpp"

namespace sepset {

inline constexpr std::array kChainClasses = {GraphClass::dag, GraphClass::amp, GraphClass::mvr,
                                             GraphClass::mamp};
inline constexpr std::array kEveryClass = {GraphClass::dag,  GraphClass::amp, GraphClass::mvr,
                                           GraphClass::mamp, GraphClass::mag, GraphClass::ancestral,
                                           GraphClass::admg};

/// From statements such as "A -> B; B -- C".
Graph graph_of(std::string_view text);

/// One line that `graph_of` reads back.
std::ostream& operator<<(std::ostream& out, const Graph& graph);
std::ostream& operator<<(std::ostream& out, GraphClass family);

}  // namespace sepset
