// The districts of a MAG without `--` edges, for categories: their tables and their parameters.
//
// The joint distribution is the product of one kernel q(members | parents) for each district. Its
// parameters are P(H = h | T = t) for each head H with tail T, each t, and each h in which no node
// has its first level (Richardson 2009; Evans and Richardson 2010).
//
// Cost: that of listing the heads. The limits are checked before anything is counted.
#pragma once

#include <cstdint>

#include "sepset/graph/graph.hpp"

namespace sepset {

/// Of a district's table: the product of the levels of its members and their parents.
inline constexpr std::size_t kMostDistrictCells = 1'000'000;
/// These two bound the iterations, so they hold only for districts of several nodes. A table has
/// the terms that its cells would number if a member of k levels had 2k - 1.
inline constexpr std::size_t kMostDistrictTerms = 5'000'000;
inline constexpr std::size_t kMostDistrictParameters = 4000;

/// The number of levels of each node.
using LevelCounts = std::vector<std::size_t>;

/// A table over some nodes, in which the last one changes fastest.
class CellLayout {
 public:
  CellLayout(const std::vector<Node>& outer, const std::vector<Node>& inner,
             const LevelCounts& levels);

  const std::vector<Node>& nodes() const { return nodes_; }
  std::size_t size() const { return size_; }
  /// The cells of `inner` at one combination of `outer`.
  std::size_t width() const { return width_; }
  /// A node's level in a cell; `position` is its place in `nodes()`.
  std::size_t level(std::size_t cell, std::size_t position) const {
    return cell / strides_[position] % levels_[position];
  }
  /// The sums of a table's values over its nodes that are not in `part`.
  std::vector<double> margin(const std::vector<double>& values, const CellLayout& part) const;

 private:
  std::vector<Node> nodes_;
  std::vector<std::size_t> levels_;
  std::vector<std::size_t> strides_;
  std::size_t size_ = 1;
  std::size_t width_ = 1;
};

struct HeadAndTail {
  NodeSet head;
  NodeSet tail;
};

struct District {
  NodeSet members;
  NodeSet parents;                      ///< Those outside it.
  std::vector<HeadAndTail> heads = {};  ///< By size, and then by their nodes.
  std::size_t parameters = 0;

  CellLayout layout(const LevelCounts& levels) const { return {parents, members, levels}; }
};

/// Throws if one is past a limit. Each node must have two levels or more.
std::vector<District> districts_of(const Graph& mag, const LevelCounts& levels);

}  // namespace sepset
