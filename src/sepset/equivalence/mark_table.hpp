// The marks of a graph's edges as bits, so that a rule can look at many edges of a node at once.
//
// Nodes fall into ranges of 32. Each node has a block for every range in which it has an edge. So
// memory is linear in the edges, and a pass over a node's blocks never costs more than one over
// its links, and in a dense graph a 32nd of that.
#pragma once

#include <array>
#include <bit>

#include "sepset/graph/graph.hpp"

namespace sepset {

class MarkTable {
 public:
  using Bits = std::uint32_t;
  static constexpr Node kRange = 32;

  /// The edges from one node to those of one range. Bit i stands for node `first + i`.
  struct Block {
    Node first = 0;
    Bits adjacent = 0;
    std::array<Bits, 3> near_marks = {};
    std::array<Bits, 3> far_marks = {};

    Bits near(Mark mark) const { return near_marks[static_cast<std::size_t>(mark)]; }
    Bits far(Mark mark) const { return far_marks[static_cast<std::size_t>(mark)]; }
    Bits of_type(Ends ends) const { return near(ends.near) & far(ends.far); }
    /// The bit of a node, or none if it is in another range.
    Bits only(Node v) const { return v - v % kRange == first ? Bits{1} << (v % kRange) : 0; }

    /// Whether test(v) holds for one of the chosen nodes, which it tries in rising order.
    template <class Test>
    bool any(Bits chosen, Test&& test) const {
      for (; chosen != 0; chosen &= chosen - 1) {
        if (test(first + std::countr_zero(chosen))) return true;
      }
      return false;
    }
  };

  /// Finds the blocks of one node for the ranges of other blocks, which come in rising order.
  class Finder {
   public:
    Finder(const MarkTable& table, Node v)
        : next_(table.blocks_.data() + table.starts_[v]),
          end_(table.blocks_.data() + table.starts_[v + 1]) {}

    const Block& beside(const Block& other) {
      static constexpr Block kEmpty{0, 0, {}, {}};
      while (next_ != end_ && next_->first < other.first) ++next_;
      return next_ != end_ && next_->first == other.first ? *next_ : kEmpty;
    }

   private:
    const Block* next_;
    const Block* end_;
  };

  /// Each pair has at most one edge.
  explicit MarkTable(const Graph& graph);

  std::span<const Block> blocks(Node v) const {
    return {blocks_.data() + starts_[v], blocks_.data() + starts_[v + 1]};
  }

  /// Changes the mark at v on its edge to w.
  void set(Node v, Node w, Mark mark);

  /// Whether test(a) holds for one of the nodes a that choose(block of v, block of w) gives. It is
  /// called for each block of v, and may give only nodes that are adjacent to v.
  template <class Choose, class Test>
  bool any(Node v, Node w, Choose&& choose, Test&& test) const {
    throw_if_cancelled();
    Finder of_w(*this, w);
    for (const Block& block : blocks(v)) {
      if (block.any(choose(block, of_w.beside(block)), test)) return true;
    }
    return false;
  }

  /// Whether it gives any.
  template <class Choose>
  bool any(Node v, Node w, Choose&& choose) const {
    return any(v, w, choose, [](Node) { return true; });
  }

 private:
  Block& block_of(Node v, Node w);

  std::vector<std::size_t> starts_;
  std::vector<Block> blocks_;
};

}  // namespace sepset
