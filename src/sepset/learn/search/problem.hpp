// What every search is given, and the adjacencies that its first stage finds.
#pragma once

#include <map>

#include "sepset/graph/knowledge.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

struct Problem {
  Names names;
  NodeSet variables;  ///< The nodes that may have edges: all but the constant ones.
  GraphClass family;
  const Knowledge& knowledge;
  const IndependenceTest& test;
  double log_alpha;
  std::size_t max_depth;  ///< The most variables that a test is given.
  const Context& context;
  /// For the DAG that first covers the distribution, if that differs. Where the knowledge leaves a
  /// pair only a symmetric edge, that DAG needs an arrow in its place.
  const Knowledge* relaxed_knowledge = nullptr;

  const Knowledge& covering_knowledge() const {
    return relaxed_knowledge != nullptr ? *relaxed_knowledge : knowledge;
  }

  const TimeSlices& time() const { return knowledge.time(); }
  bool may_part(Node a, Node b) const { return knowledge.allows(a, b, std::nullopt); }
  bool accepts_independence(const TestResult& result) const { return result.accepts(log_alpha); }
};

struct Adjacencies {
  Graph skeleton;
  /// S_AB for the pairs that a non-empty set separated. The others are too many to store.
  std::map<Pair, NodeSet> separators = {};

  const NodeSet& separator(Node a, Node b) const {
    static const NodeSet kEmpty;
    const auto entry = separators.find(pair_of(a, b));
    return entry == separators.end() ? kEmpty : entry->second;
  }

  /// The verdict of the papers on an unshielded triple: b is outside S_AC.
  bool is_triplex(Node a, Node b, Node c) const { return !contains(separator(a, c), b); }

  void remove(Node a, Node b, NodeSet given) {
    skeleton.set(a, b, std::nullopt);
    if (!given.empty()) separators[pair_of(a, b)] = std::move(given);
  }
};

}  // namespace sepset
