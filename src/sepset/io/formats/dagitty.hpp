// Graph text as dagitty itself reads it: under one of its headers, and with names and coordinates
// that it takes.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// Graph text, or dagitty's older syntax.
Diagram parse_dagitty(std::string_view text);

/// A chain graph gets the header `dag`, `pdag` or `mag` if that keeps its separations. Throws if
/// none does.
std::string format_dagitty(const Diagram& diagram);

}  // namespace sepset
