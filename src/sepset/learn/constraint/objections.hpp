// Where the data speak strongly against the knowledge that steered a search.
//
// A shallow search without the knowledge gives a second opinion. It objects to a pair that the
// knowledge keeps apart but that stays dependent, to a required edge between independent nodes,
// and to a clear triplex that needs an arrowhead which the knowledge rules out.
//
// Cost: PC-stable (Colombo and Maathuis 2014) with sets of up to two nodes.
#pragma once

#include "sepset/learn/search/problem.hpp"

namespace sepset {

/// One sentence each. `member` is the legal graph that the search with the knowledge found.
std::vector<std::string> objections(const Problem& problem, const Graph& member);

}  // namespace sepset
