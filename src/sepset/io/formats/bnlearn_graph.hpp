// The model strings and arc lists of bnlearn.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

bool is_model_string(std::string_view text);

/// `[a][b][c|a:b]`, a DAG: one bracket for each node, with its parents after the bar.
Diagram parse_model_string(std::string_view text);
std::string format_model_string(const Diagram& diagram);

/// A table with the columns `from` and `to`. An arc in both directions is a `--` of a `pdag`.
Diagram parse_arcs(std::string_view text);
std::string format_arcs(const Diagram& diagram);

}  // namespace sepset
