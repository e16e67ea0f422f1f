// What the refinement minimizes: the deviance of a graph, which is a sum over its components, plus
// a cost for each edge.
//
// Nine moves in ten are refused, most of them by far. So a move is priced without touching the
// graph: each walker keeps a hash of the edges into each node, and looks the components that would
// result up by the sums of those. A new component first gets only the estimate from which its fit
// would start, and is fitted in full only if the move then comes near to being accepted. That
// estimate can be far off for a wrong graph, so `near` is wide where the walk seems to be stuck.
//
// Cost: for a move, the nodes of the components that it changes; for each new component, one fit.
#pragma once

#include "sepset/learn/search/moves.hpp"
#include "sepset/learn/search/walk.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/scores/component_score.hpp"

namespace sepset {

class PenalizedDeviance : public Objective {
 public:
  /// Moves may bring back the edges of the DAG. All arguments must outlive the objective.
  PenalizedDeviance(const Problem& problem, const ComponentScore& score, const Graph& dag);

  double cost(const Graph& graph, Nodes nodes) const override;
  std::unique_ptr<Appraiser> appraiser(MemberEditor& editor) const override;
  void propose(const Graph& graph, Node v, Random& random,
               std::vector<Change>& move) const override;
  bool is_settled(const Graph& graph, Node v, const Trial& trial) const override;

  /// The nodes that are not settled: at first those where something looks wrong.
  enum class Visit : std::uint8_t { doubtful, all, disputed, tangled };
  void visit(Visit nodes) { visit_ = nodes; }
  /// A walk that is stuck has patched its mistakes with edges that close many triangles. Returns
  /// the number of such nodes.
  std::size_t find_tangles(const Graph& graph);
  /// Where the adjacencies or triplexes of two graphs differ, the nodes are disputed from now on.
  /// Tangled ones always are.
  void add_disputes(const Graph& one, const Graph& other);
  /// Weighs the fit as if there were at most so many rows.
  void limit_rows(double rows);

 private:
  class Ledger;
  enum class Fit : std::uint8_t { full, rough };

  double penalty(Node a, Node b, std::optional<Ends> ends) const;
  /// Of the component with this hash. Sorts its members.
  double deviance(const Graph& graph, std::span<Node> members, std::uint64_t hash, Fit fit) const;
  static std::uint64_t key_of(std::size_t members, std::uint64_t hash, Fit fit);

  const ComponentScore& score_;
  double weight_ = 1;
  Visit visit_ = Visit::doubtful;
  bool is_small_;
  std::vector<bool> is_tangled_;
  std::vector<bool> is_disputed_;
  Moves moves_;
  const Graph& dag_;
  const TimeSlices& time_;
  ScoreCache<double> cache_;
};

}  // namespace sepset
