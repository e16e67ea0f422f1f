// Bayesian networks in the interchange format BIF, as bnlearn, pgmpy and JavaBayes write it.
//
// Line ends mean nothing, commas are optional, and blocks may come in any order. A distribution may
// miss a sum of 1 by 0.01, and is then rescaled. Cost: linear in the text and the tables.
#pragma once

#include <string_view>

#include "sepset/simulate/network.hpp"

namespace sepset {

/// Takes UTF-8. An error names its line.
Network parse_bif(std::string_view text);

}  // namespace sepset
