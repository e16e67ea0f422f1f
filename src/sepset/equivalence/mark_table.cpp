#include "sepset/equivalence/mark_table.hpp"

namespace sepset {

MarkTable::MarkTable(const Graph& graph) : starts_(graph.size() + 1) {
  for (Node v = 0; v < graph.size(); ++v) {
    for (const auto& [w, ends] : graph.links(v)) {
      if (blocks_.size() == starts_[v] || blocks_.back().only(w) == 0)
        blocks_.push_back({.first = w - w % kRange});
      Block& block = blocks_.back();
      block.adjacent |= block.only(w);
      block.near_marks[static_cast<std::size_t>(ends.near)] |= block.only(w);
      block.far_marks[static_cast<std::size_t>(ends.far)] |= block.only(w);
    }
    starts_[v + 1] = blocks_.size();
  }
}

MarkTable::Block& MarkTable::block_of(Node v, Node w) {
  const auto own = std::span(blocks_).subspan(starts_[v], starts_[v + 1] - starts_[v]);
  return *std::ranges::lower_bound(own, w - w % kRange, {}, &Block::first);
}

void MarkTable::set(Node v, Node w, Mark mark) {
  const auto change = [mark](std::array<Bits, 3>& marks, Node other) {
    const Bits bit = Bits{1} << (other % kRange);
    for (Bits& bits : marks) bits &= ~bit;
    marks[static_cast<std::size_t>(mark)] |= bit;
  };
  change(block_of(v, w).near_marks, w);
  change(block_of(w, v).far_marks, v);
}

}  // namespace sepset
