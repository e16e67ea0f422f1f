// The learners of Peña and Gómez-Olmedo (2016), line by line: Table 1 for `mamp`, Table 3 for `amp`
// and Table 6 (Meek 1995) for `dag`; for `mvr`, the sets of Sonntag and Peña (2012) and then
// lines 9-17; for `mag`, the plain sequential FCI. An edge goes as soon as a set separates it, so
// the result follows the order of the columns, and nothing resolves conflicts, so it may be
// illegal.
//
// Cost: exponential in the nodes within one step (`dag`, `mvr`) or two steps of a node.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

/// Lines 1-8. `order` has the variables in the order in which pairs and sets are tried.
Adjacencies paper_adjacencies(const Problem& problem, Nodes order);

}  // namespace sepset
