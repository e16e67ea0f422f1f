// Separations and comparisons in words, and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/equivalence/equivalence.hpp"

namespace sepset {

/// "A _||_ B | C, D".
std::string format_statement(const Names& names, const Statement& statement);

/// `x`, `y` and `given`.
nlohmann::ordered_json statement_json(const Names& names, const Statement& statement);

/// One sentence on a witness: which graph has the separation, and which lacks it.
std::string describe_witness(const Names& names, const Statement& witness, bool holds_in_first);

/// A word as a POSIX shell must be given it.
std::string shell_quoted(std::string_view word);

}  // namespace sepset
