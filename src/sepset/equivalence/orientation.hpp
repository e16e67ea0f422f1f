// The essential graph of a chain graph, from its adjacencies and triplexes: lines 9-17 of Table 1
// in Peña and Gómez-Olmedo (2016), "Learning marginal AMP chain graphs under faithfulness
// revisited". The same rules serve a known graph and the verdicts of independence tests.
//
// A block at A on the edge A, B says that the edge is not A <- B. It is drawn A |- B. Rules R1-R4
// only add blocks, and the blocks become edge marks at the end. Blocks that contradict each other
// give a graph too, but not a legal one.
//
// Cost: the sum of the squared degrees, plus one bounded search a node in each round of R3.
#pragma once

#include <functional>

#include "sepset/graph/classes.hpp"

namespace sepset {

/// Whether the middle node b of the unshielded triple a, b, c is a triplex node.
using TriplexVerdict = std::function<bool(Node a, Node b, Node c)>;

/// The verdicts of a graph, which must outlive them.
TriplexVerdict triplexes_of(const Graph& graph);

/// The rule that put a block in place.
enum class Rule : std::uint8_t { none, r1, r2, r3, r4, cycle, assumed };

class Blocks {
 public:
  /// Applies lines 9-11. The skeleton must outlive the blocks. For `dag`, lines 10 and 11 are left
  /// out, and the rules are Meek's (1995).
  Blocks(const Graph& skeleton, TriplexVerdict is_triplex, GraphClass family);

  /// Adds the blocks at a on the edges a, b, and all that follow from them.
  void assume(std::span<const std::pair<Node, Node>> ends);

  /// Why there is a block at a on the edge a, b.
  Rule rule(Node a, Node b) const { return rules_[first_[a] + skeleton_.position(a, b)]; }
  bool has(Node a, Node b) const { return rule(a, b) != Rule::none; }

  /// Lines 12-17, or for `amp` lines 12 and 13 of Table 3.
  Graph to_graph() const;

 private:
  bool has_at(Node a, std::size_t link) const { return rules_[first_[a] + link] != Rule::none; }
  void add(Node a, Node b, Rule rule);
  void close();
  void apply_r1();
  void apply_r2(Node a, Node b);
  void apply_r3();
  void apply_r4(Node c, Node b);
  void apply_meek_r4();
  void block_chordless_cycles();
  void restore_lines(Graph& graph) const;

  const Graph& skeleton_;
  TriplexVerdict is_triplex_;
  GraphClass family_;
  std::vector<std::size_t> first_;  // where each node's ends start in rules_
  std::vector<Rule> rules_;
  std::vector<std::pair<Node, Node>> fresh_;  // blocks whose consequences are still to be drawn
  bool has_assumptions_ = false;
};

/// The essential graph that the verdicts give, or for `mag` the PAG.
Graph orient(const Graph& skeleton, const TriplexVerdict& is_triplex, GraphClass family);

}  // namespace sepset
