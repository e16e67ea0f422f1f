// Simulated annealing over the legal graphs of a class, one small region at a time.
//
// A round anneals the surroundings of each node, and keeps a region's best graph if that is no
// worse. A bad stretch in one region thus never costs the gains of another, and the work grows in
// proportion to the nodes. Regions are annealed in parallel, in batches of a fixed size from the
// same graph, and the walk is bounded by moves, so the result depends only on the seed.
#pragma once

#include <functional>

#include "sepset/learn/member_editor.hpp"
#include "sepset/learn/problem.hpp"
#include "sepset/run/random.hpp"

namespace sepset {

/// What the walk minimizes: a sum over parts of the graph. Called from many threads.
class Objective {
 public:
  virtual ~Objective() = default;

  /// The cost of the parts that hold these nodes. When edges change, the cost for all their ends
  /// must change by as much as the whole sum does.
  virtual double cost(const Graph& graph, Nodes nodes) const = 0;

  /// Fills `move` with random changes near v.
  virtual void propose(const Graph& graph, Node v, Random& random,
                       std::vector<Change>& move) const = 0;

  /// Whether there is nothing to gain around v.
  virtual bool is_settled(const Graph& /*graph*/, Node /*v*/) const { return false; }
};

struct Schedule {
  std::string_view stage;
  std::size_t rounds;
  std::size_t region_nodes;
  std::size_t moves;  ///< For each region.
  double hot;         ///< The temperature falls geometrically from this
  double cold;        ///< to this.
};

/// The best graph found, which is legal and no worse than the start.
Graph walk(const Problem& problem, const Graph& start, const Objective& objective,
           const Schedule& schedule);

}  // namespace sepset
