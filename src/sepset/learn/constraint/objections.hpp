// Where the data speak strongly against the knowledge that steered a search.
//
// A search without the knowledge gives a second opinion. It objects to a pair that the
// knowledge keeps apart but that stays dependent, to a required edge between independent nodes,
// and to a clear triple whose marks the knowledge rules out.
//
// Where two paths nearly cancel, a true triangle looks just like such a triple, and in a sample
// that is common. So a triple counts only if the knowledge costs more edges near it than chance
// would, or leaves its ends dependent without an edge.
//
// Cost: a few tests for each pair or triple at which the knowledge rules out the second opinion.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

/// One sentence each. `member` and `unaided` are the legal graphs that the search found with the
/// knowledge and without it.
std::vector<std::string> objections(const Problem& problem, const Graph& member,
                                    const Graph& unaided);

}  // namespace sepset
