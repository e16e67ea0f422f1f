// The types that each edge may still take in a member of a class, and the conditions at one node
// that narrow them: the triplexes, triangles, C3, and in a MAG that no arrowhead meets a `--` edge.
//
// Cost: the squared degree of each node at which a set changes.
#pragma once

#include <bit>

#include "sepset/graph/classes.hpp"
#include "sepset/run/work_meter.hpp"

namespace sepset {

/// A set of edge types, seen from one node, with a bit for each.
using Types = std::uint8_t;
inline constexpr std::array kTypeOfBit = {kLine, kArrow, kBackArrow, kBidirected};

constexpr Types bit_of(Ends type) {
  return 1 << (2 * static_cast<int>(type.near) + static_cast<int>(type.far));
}

/// The same set, seen from the other node.
constexpr Types reversed(Types types) {
  return (types & (bit_of(kLine) | bit_of(kBidirected))) | (types & bit_of(kArrow)) << 1 |
         (types & bit_of(kBackArrow)) >> 1;
}

/// Edges are numbered in the order of their pairs.
using EdgeId = std::int32_t;

class PossibleTypes {
 public:
  /// At first each edge has only the member's type. The member and the meter must outlive this.
  PossibleTypes(const Graph& member, GraphClass family, WorkMeter& meter);

  const Graph& member() const { return member_; }
  GraphClass family() const { return family_; }
  WorkMeter& meter() const { return meter_; }

  EdgeId edge_count() const { return static_cast<EdgeId>(pairs_.size()); }
  Pair pair(EdgeId edge) const { return pairs_[edge]; }
  /// The edge of the i-th link of v.
  EdgeId edge_at(Node v, std::size_t i) const { return edges_[first_[v] + i]; }

  /// Seen from the lower node.
  Types of(EdgeId edge) const { return types_[edge]; }
  void set(EdgeId edge, Types types) { types_[edge] = types; }
  /// Those of the i-th link of v, seen from v.
  Types at(Node v, std::size_t i) const {
    const Types types = types_[edge_at(v, i)];
    return v < member_.links(v)[i].node ? types : reversed(types);
  }

  bool is_open(EdgeId edge) const { return !std::has_single_bit(types_[edge]); }
  /// The type of an edge that is not open.
  Edge decided(EdgeId edge) const {
    return {pairs_[edge].first, pairs_[edge].second, kTypeOfBit[std::countr_zero(types_[edge])]};
  }

  const std::vector<Types>& all() const { return types_; }
  void restore(const std::vector<Types>& types) { types_ = types; }

  /// Drops the types that fit no others, starting at these nodes. Returns false if none is left.
  bool narrow(std::vector<Node> pending);

  /// Whether two links of v have types that do not fit each other.
  bool may_clash(Node v, std::size_t i, std::size_t j) const;
  /// Whether v may still get a spouse, and two neighbours that are not adjacent.
  bool may_break_c3(Node v) const;

 private:
  struct Tables;

  // How two edges at a node meet in the member.
  enum Meeting : std::uint8_t { no_triplex, triplex, shielded };

  Meeting meeting(Node v, std::size_t i, std::size_t j) const;
  bool has_unjoined_lines(Node v, Types ignored) const;
  Types supported(Node v, std::size_t i, bool has_spouse) const;

  const Graph& member_;
  GraphClass family_;
  WorkMeter& meter_;
  const Tables& tables_;
  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> first_;  // where each node's links start in edges_
  std::vector<EdgeId> edges_;
  std::vector<Types> types_;
};

}  // namespace sepset
