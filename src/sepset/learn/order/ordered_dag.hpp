// An order of the variables with the best parents that it allows, and the move of the best order
// score search (Andrews et al. 2023): one variable goes to its best position. As in FLOP (Wienöbst
// et al. 2025), parents start from the previous ones, and only the nodes that the variable passes
// and that gain or lose by it are scored again. A move costs O(n) glances and a few families.
#pragma once

#include "sepset/learn/order/parent_sets.hpp"

namespace sepset {

class OrderedDag {
 public:
  /// Each node starts from those of its given parents that come before it.
  OrderedDag(const Problem& problem, Families& families, std::vector<Node> order,
             const std::vector<NodeSet>& parents);

  /// Moves these nodes, and then those whose surroundings change, until none gains.
  /// Stops early past `most_work`, and returns the work: the sum of (parents + 1)² over the
  /// families that it revised. That follows the time, yet is the same in every run.
  std::size_t improve(std::vector<Node> nodes, std::size_t most_work, Random& random);

  /// By node; null for a node without edges to choose.
  const std::vector<FamilyPtr>& families() const { return chosen_; }

 private:
  // Where v has just passed `other`, and one of them changed its family.
  struct Passing {
    Node other;
    FamilyPtr own;
    FamilyPtr others;
    double gain;  // of the whole move up to here
  };

  void sweep(Node v, int direction, std::vector<Passing>& passings);
  void move(Node v, std::span<const Passing> passings, std::vector<Node>& disturbed);

  const Problem& problem_;
  Families& families_;
  std::vector<Node> order_;
  std::vector<Node> position_;
  std::vector<FamilyPtr> chosen_;
  std::size_t work_ = 0;
};

}  // namespace sepset
