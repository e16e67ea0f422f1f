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
  explicit CliquePicking(Graph cpdag);

  MemberCount count() const;

  /// Each DAG has the same chance.
  Graph draw(Random& random);

 private:
  // Cliques are numbered so that each comes after its parent. Flower 2 * k is entered at clique k
  // from its parent, and flower 2 * k + 1 at the parent from k. That of a root is its whole tree.
  using Index = std::int32_t;

  struct Clique {
    std::vector<Node> nodes;    // by their turns, rising; those of the separator come first
    std::size_t shared;         // with the parent
    Index parent;               // kNoNode for a root
    std::vector<Index> beside;  // the flowers that are entered from here
  };

  struct Flower {
    MemberCount count = 1;
    MemberCount after_entry = 1;  // P of the clique at which it is entered
    // For draws, once needed: the flowers by which its cliques are entered, and their summed
    // weights.
    std::vector<Index> entries;
    std::vector<double> weights;
  };

  void build_tree();
  Index entry(Index flower) const;
  Nodes separator(Index flower) const;
  bool leads_on(Index flower, Index step) const;
  std::vector<Index> left_by(Index flower, Index clique) const;
  template <class Value, class Visit>
  void walk(Index flower, Value at_entry, Visit&& visit) const;
  void count_flower(Index flower);
  void weigh_cliques(Index flower);
  bool starts_nearer_root(Index flower, Index clique, Nodes start) const;
  Index draw_start(Index flower, Random& random, std::vector<Node>& start);

  Graph cpdag_;
  std::vector<Node> by_turn_;  // the nodes, as a search by maximum cardinality visits them
  std::vector<Clique> cliques_;
  std::vector<Flower> flowers_;
  std::vector<MemberCount> factorials_;
};

}  // namespace sepset
