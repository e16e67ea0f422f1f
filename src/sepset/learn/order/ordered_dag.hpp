// An order of the variables with the best parents that it allows, and the move of the best order
// score search (Andrews et al. 2023): one variable goes to its best position. As in FLOP (Wienöbst
// et al. 2025), parents start from the previous ones, and only the nodes that the variable passes
// and that gain or lose by it are scored again. A move costs O(n) bit tests and a few parent sets.
#pragma once

#include "sepset/learn/order/parent_sets.hpp"

namespace sepset {

class OrderedDag {
 public:
  /// Each node starts from those of its given parents that come before it.
  OrderedDag(const Problem& problem, ParentSets& sets, std::vector<Node> order,
             const std::vector<NodeSet>& parents);

  /// Moves these nodes, and then those whose surroundings change, until none gains.
  /// Stops early past `most_work`, and returns the work: the sum of (parents + 1)² over the
  /// parent sets that it revised. That follows the time, yet is the same in every run.
  std::size_t improve(std::vector<Node> nodes, std::size_t most_work, Random& random);

  /// By node; null for a node without edges to choose.
  const std::vector<ParentSetPtr>& chosen() const { return chosen_; }

 private:
  // Where v has just passed `other`, and one of them changed its parent set.
  struct Passing {
    Node other;
    ParentSetPtr own;
    ParentSetPtr others;
    double gain;  // of the whole move up to here
  };

  /// Returns the work.
  std::size_t sweep(Node v, int direction, std::vector<Passing>& passings) const;
  /// Returns for how many of the first nodes it did. It changes no result.
  std::size_t look_ahead(Nodes nodes) const;
  void move(Node v, std::span<const Passing> passings, std::vector<Node>& disturbed);

  const Problem& problem_;
  ParentSets& sets_;
  std::vector<Node> order_;
  std::vector<Node> position_;
  std::vector<ParentSetPtr> chosen_;
  std::size_t work_ = 0;
};

}  // namespace sepset
