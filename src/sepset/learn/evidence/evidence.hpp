// Why each pair of a learned graph has an edge, or has none.
//
// An edge of the order search is weighed by the score that the graph loses without it. Any other
// is weighed by its largest p-value, given small sets of the nodes next to one of its ends. A
// missing edge is tested given a set that separates the pair in the graph. All is computed after
// the search, so it holds for the final graph, whichever way the search came to it.
//
// Cost: one fit of a component, or up to 400 tests, for each edge. For each missing edge, one pass
// over the graph and one test, and up to 400 more if a search by tests fails that one.
#pragma once

#include "sepset/graph/separation.hpp"
#include "sepset/learn/learn.hpp"

namespace sepset {

struct TestedSet {
  NodeSet given;
  TestResult result;
};

struct EdgeEvidence {
  /// In units of log-likelihood, with the edge's penalty taken off.
  std::optional<double> score_loss = {};
  /// Without a score: the test that came nearest to removing the edge, if any was possible.
  std::optional<TestedSet> weakest = {};
  bool required = false;         ///< By the knowledge.
  std::string oriented_by = {};  ///< See mark_reasons.hpp.
  std::vector<Ends> types = {};  ///< Seen from the lower node; see edge_types.hpp.
};

/// Why a pair has no edge.
enum class Absence : std::uint8_t {
  separated,    ///< The test accepts independence given a set that separates the pair in the graph.
  independent,  ///< It accepts given the set, which the graph does not show as a separation.
  dependent,    ///< It rejects given each set that was tried.
  untestable,
  forbidden,  ///< By the knowledge.
  constant,   ///< One of the two columns is.
};

struct PairEvidence {
  Absence reason = Absence::constant;
  std::optional<TestedSet> test = {};
};

struct Evidence {
  std::map<Pair, EdgeEvidence> edges = {};
  std::map<Pair, PairEvidence> missing = {};
};

/// For these pairs, adjacent or not, in parallel. `learned` must come from the same source.
Evidence weigh_evidence(const Dataset& data, const Learned& learned, std::span<const Pair> pairs,
                        const Context& context = {});
Evidence weigh_evidence(const LocalScore& score, const Learned& learned,
                        std::span<const Pair> pairs, const Context& context = {});
Evidence weigh_evidence(const IndependenceTest& test, const Learned& learned,
                        std::span<const Pair> pairs, const Context& context = {});

}  // namespace sepset
