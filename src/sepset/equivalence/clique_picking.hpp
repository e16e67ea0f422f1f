// Counts and draws the DAGs of a CPDAG by clique picking (Wienöbst, Bannach and Liśkiewicz 2023,
// "Polynomial-time algorithms for counting and sampling Markov equivalent DAGs with applications").
//
// Each component of the `--` edges is chordal, and each way to direct it has an order that starts
// with a maximal clique. Once that clique is first, the edges that are still free fall into smaller
// chordal graphs. Each of those is a flower of the clique tree: the cliques that one edge of the
// tree leads to, over edges whose separators contain its own and more, less that separator.
//
// A DAG may start with several cliques, and is then counted once too often for each edge of the
// tree whose separator also starts it. So with P(S) for the product of the counts that S leaves,
//
//   count = sum over cliques K of |K|! P(K)  -  sum over the tree's edges S of |S|! P(S).
//
// From one clique to the next, P changes by ratios that belong to the two flowers of the edge
// between them. A draw follows the paper: the clique nearest the root stands for a DAG.
//
// Cost: linear in the graph, plus a few operations on counts for each clique of each flower, which
// is at most quadratic in the cliques.
#pragma once

#include "sepset/equivalence/subtotal.hpp"

namespace sepset {

class CliquePicking {
 public:
  /// The graph must outlive this. `turns` are its `cardinality_turns`.
  CliquePicking(const Graph& cpdag, Nodes turns);

  MemberCount count() const;

  /// Each DAG has the same chance.
  Graph draw(Random& random);

 private:
  // Cliques are numbered so that each comes after its parent. Flower 2 * k is entered at clique k
  // from its parent, and flower 2 * k + 1 at the parent from k. That of a root is its whole tree.
  using Index = std::int32_t;

  struct Clique {
    std::size_t first;  // in `members_`
    std::size_t size;
    std::size_t shared;  // with the parent
    Index parent;        // kNoNode for a root
  };

  struct Flower {
    MemberCount count = 1;
    MemberCount after_entry = 1;  // P of the clique at which it is entered
  };

  // The flowers by which the cliques of one are entered, and their summed weights.
  struct Starts {
    std::vector<Index> entries;
    std::vector<double> weights;
  };

  void build_tree(Nodes turns);
  std::vector<Index> inner_flowers_first() const;
  void link_flowers(std::span<const Index> order);
  Nodes nodes_of(Index clique) const;
  std::span<const Index> beside(Index clique) const {
    return {beside_.begin() + first_beside_[clique], beside_.begin() + first_beside_[clique + 1]};
  }
  Index entry(Index flower) const {
    return flower % 2 == 0 ? flower / 2 : cliques_[flower / 2].parent;
  }
  std::size_t shared(Index flower) const { return cliques_[flower / 2].shared; }
  Nodes separator(Index flower) const;
  bool leads_on(Index flower, Index step) const;
  std::vector<Index> left_by(Index flower, Index clique) const;
  template <class Value, class Visit>
  void walk(Index flower, Value at_entry, Visit&& visit) const;
  void count_flower(Index flower);
  void weigh_cliques(Index flower);
  bool starts_nearer_root(Index flower, Index clique, Nodes start) const;
  Index draw_start(Index flower, Random& random, std::vector<Node>& start);

  const Graph& cpdag_;
  std::vector<Node> by_turn_;
  std::vector<Clique> cliques_;
  std::vector<Node> members_;  // of each clique: the turns of its separator, then of the others
  std::vector<Index> beside_;  // for each clique, the flowers that are entered from there
  std::vector<Index> first_beside_;
  std::vector<Flower> flowers_;
  std::vector<Starts> starts_;  // for draws, once needed
  std::vector<MemberCount> factorials_;
  std::vector<MemberCount> terms_;  // of the flower that is being counted
};

}  // namespace sepset
