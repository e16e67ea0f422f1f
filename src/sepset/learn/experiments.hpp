// What the regimes of an experiment say about the edges of a graph.
//
// A DAG is first chosen by the score of the regimes (stats/regimes/regime_model.hpp). For DAGs and
// known targets, each of its arrows is settled if some regime acted on exactly one of its ends.
// Meek's rules then give the interventional essential graph of Hauser and Bühlmann (2012).
//
// Where causes may be hidden, or the targets were estimated, an arrow A -> B must also show an
// invariance, as in Mooij, Magliacane and Claassen (2020):
//
//   a regime acts on B, and A stays as it was given its parents      B is no cause of A
//   a regime acts on A, and B stays as it was given A and the rest   the edge is exactly A -> B
//
// These become statements of knowledge, so that the same rules spread them in each class.
//
// Cost: one search for departures for each variable, and a test or four scores for each arrow.
#pragma once

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/regimes/changing_regression.hpp"

namespace sepset {

class RegimeModel;

struct RegimeFindings {
  Regime regime;
  std::size_t rows = 0;
  /// The variables that it changed, beyond its declared targets.
  std::vector<std::pair<Node, Departure>> changed = {};
};

struct Experiments {
  std::vector<RegimeFindings> regimes = {};  ///< Empty if the data have none.
  bool has_targets = false;
  /// The arrows that they require and rule out.
  KnowledgeSpec settled = {};
  /// For the pairs of those arrows, a phrase that names the regime.
  std::map<Pair, std::string> reasons = {};
};

/// `dag` is the best by the model's score, and `member` has the adjacencies of the result.
Experiments read_experiments(const Problem& problem, const RegimeModel& model, double penalty,
                             const Graph& dag, const Graph& member);

/// The score has compared the DAGs already, and judges them better than tests do. So this puts back
/// each edge that tests took from `dag`, unless `member` shows something around it that no DAG can,
/// and its separator there leaves next to nothing of the dependence.
Graph thinned_only_beyond_dags(const Problem& problem, const Graph& dag, const Graph& member);

/// The knowledge, and what the experiments settled.
KnowledgeSpec with_settled(KnowledgeSpec knowledge, const Experiments& experiments);

/// The nearest member that obeys the problem's knowledge: `dag`, if that is equivalent.
Graph member_with_settled_marks(const Problem& problem, const Graph& dag, const Graph& member);

}  // namespace sepset
