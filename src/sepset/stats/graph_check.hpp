// Checks a graph against data, by one test for each pair of non-adjacent nodes: its statement of
// the pairwise Markov property, without the given nodes that no open path reaches. Holm's (1979)
// correction keeps the chance of rejecting a true graph at alpha, however the tests depend on each
// other.
//
// Cost: O(n + m) and one test for each pair, in parallel.
#pragma once

#include "sepset/equivalence/model.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset {

inline constexpr Node kMostCheckedNodes = 2000;

struct GraphCheckOptions {
  std::optional<TestKind> test;
  double alpha = 0.01;
  std::size_t limit = 20;  ///< How many tests the result lists. All are run and counted.
};

struct ImpliedTest {
  NamedTest test;
  double log_adjusted_p;
  bool rejected;
  PartialAssociation size = {};  ///< Of the dependence that the graph says is absent.
};

struct GraphCheck {
  std::string reading;
  TestKind kind;
  double alpha;
  std::size_t implied = 0;
  std::size_t untestable = 0;  ///< These take no part in the correction.
  std::size_t rejected = 0;
  std::vector<ImpliedTest> worst = {};  ///< By rising p; the untestable ones come last.
};

/// Each node must be a column of the data. Other columns are ignored. With lags, pairs within the
/// past are not tested.
GraphCheck check_graph(const Dataset& data, const Model& model, const GraphCheckOptions& options,
                       const Context& context);

}  // namespace sepset
