// The search `stable`: the adjacencies of PC-stable, then the wider separators that the class
// needs, then the legal graph that agrees best with the verdicts of the tests. It needs only a
// test.
//
// Source: Colombo and Maathuis (2014). Cost: exponential in the largest degree.
#pragma once

#include "sepset/learn/search/verdicts.hpp"

namespace sepset {

/// If the test `has_rows`, those of shared_rows.hpp take its place, and in
/// a time series those of beside_past.hpp.
Graph stable_member(const Problem& problem, bool has_rows, Verdicts& overruled);

/// A member of the class that obeys the knowledge, with the adjacencies that the knowledge allows.
/// Without `retest`, every verdict is the separator's own, and all weigh the same.
Graph legal_member(const Problem& problem, Adjacencies found, Verdicts& overruled,
                   bool retest = true);

}  // namespace sepset
