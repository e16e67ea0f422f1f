// Simulated annealing over the legal graphs of a class, one small region at a time
// (Kirkpatrick, Gelatt and Vecchi 1983).
//
// A round anneals the surroundings of each node, and keeps a region's best graph if that is no
// worse. A bad stretch in one region thus never costs the gains of another, and the work grows in
// proportion to the nodes. Regions are annealed in parallel, in batches from the
// same graph, and the walk is bounded by moves, so the result depends only on the seed.
//
// Cost: rounds * variables * moves evaluations of the objective near a few nodes.
#pragma once

#include <functional>
#include <memory>

#include "sepset/base/random.hpp"
#include "sepset/learn/search/member_editor.hpp"
#include "sepset/learn/search/problem.hpp"
#include "sepset/learn/search/tuning.hpp"

namespace sepset {

/// How much some changes would raise the cost, or nothing if they are illegal.
using Trial = std::function<std::optional<double>(std::span<const Change>)>;

/// Prices changes to the graph of one editor, on one thread.
class Appraiser {
 public:
  virtual ~Appraiser() = default;

  /// What the changes, which may be illegal, would add to the cost. It may answer infinity where a
  /// quick look puts that far above the allowance. Leaves the graph as it was.
  virtual double rise(std::span<const Change> changes, double allowance) = 0;

  /// These edges have changed in the graph, or are about to.
  virtual void forget(std::span<const Change> /*changes*/) {}

  /// How many ordinary moves one that changes the part at v takes as long as. A region's moves
  /// are divided by it, so that dense graphs take no longer than sparse ones.
  virtual double effort(Node /*v*/) { return 1; }
};

/// What the walk minimizes: a sum over parts of the graph. Called from many threads.
class Objective {
 public:
  virtual ~Objective() = default;

  /// The cost of the parts that hold these nodes. When edges change, the cost for all their ends
  /// must change by as much as the whole sum does.
  virtual double cost(const Graph& graph, Nodes nodes) const = 0;

  /// By default, one that asks `cost` before and after the changes, also of an illegal graph.
  virtual std::unique_ptr<Appraiser> appraiser(MemberEditor& editor) const;

  /// Fills `move` with random changes near v.
  virtual void propose(const Graph& graph, Node v, Random& random,
                       std::vector<Change>& move) const = 0;

  /// Whether there is nothing to gain around v. The trial is on this graph.
  virtual bool is_settled(const Graph& /*graph*/, Node /*v*/, const Trial& /*trial*/) const {
    return false;
  }
};

struct Schedule {
  std::string_view stage;
  std::size_t rounds;
  tuning::Annealing annealing;
  std::uint64_t stream = 0;  ///< Walks with different streams make different random choices.
};

/// The best graph found, which is legal and no worse than the start.
Graph walk(const Problem& problem, const Graph& start, const Objective& objective,
           const Schedule& schedule);

/// The base, with each connected group of the edges in which `other` differs from it taken over
/// if that is legal and no worse.
Graph merge(const Problem& problem, const Graph& base, const Graph& other,
            const Objective& objective);

}  // namespace sepset
