#include "sepset/stats/fit/district.hpp"

#include "sepset/base/words.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/imsets/heads.hpp"

namespace sepset {
namespace {

// The product of factor * levels - less.
double product_of_levels(const NodeSet& nodes, const LevelCounts& levels, std::size_t factor = 1,
                         std::size_t less = 0) {
  double product = 1;
  for (const Node v : nodes) product *= static_cast<double>(factor * levels[v] - less);
  return product;
}

void require_within(const Names& names, const District& district, double count, std::size_t limit,
                    std::string_view what) {
  if (count <= static_cast<double>(limit)) return;
  fail(
      "the table of {}{} has {:.12g} {}, and the limit is {}; merge levels, name columns of "
      "measurements after --numeric, or judge the graph with `test --graph`",
      listing(names.of(district.members)),
      district.parents.empty() ? "" : " given " + listing(names.of(district.parents)), count, what,
      limit);
}

}  // namespace

CellLayout::CellLayout(const std::vector<Node>& outer, const std::vector<Node>& inner,
                       const LevelCounts& levels)
    : nodes_(outer), levels_(outer.size() + inner.size()), strides_(levels_.size()) {
  nodes_.insert(nodes_.end(), inner.begin(), inner.end());
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    levels_[i] = levels[nodes_[i]];
    strides_[i] = size_;
    size_ *= levels_[i];
    if (i == outer.size()) width_ = size_;
  }
}

std::vector<double> CellLayout::margin(const std::vector<double>& values,
                                       const CellLayout& part) const {
  std::vector<std::size_t> steps(nodes_.size());
  for (std::size_t i = 0; i < part.nodes_.size(); ++i)
    steps[std::ranges::find(nodes_, part.nodes_[i]) - nodes_.begin()] = part.strides_[i];
  std::vector<double> sums(part.size_);
  std::vector<std::size_t> at(nodes_.size());
  std::size_t target = 0;
  for (const double value : values) {
    sums[target] += value;
    for (std::size_t i = at.size(); i-- > 0;) {
      target += steps[i];
      if (++at[i] < levels_[i]) break;
      target -= steps[i] * std::exchange(at[i], 0);
    }
  }
  return sums;
}

std::vector<District> districts_of(const Graph& mag, const LevelCounts& levels) {
  const std::vector<Node> district_of = components(mag, kToSpouses);
  std::vector<District> districts;
  for (const NodeSet& members : group_by(district_of)) {
    std::vector<Node> parents;
    for (const Node v : members) std::ranges::copy(mag.parents(v), std::back_inserter(parents));
    const District district{members, subtract(to_set(std::move(parents)), members)};
    const double given = product_of_levels(district.parents, levels);
    require_within(mag.names(), district, given * product_of_levels(members, levels),
                   kMostDistrictCells, "cells");
    if (members.size() > 1) {
      require_within(mag.names(), district, given * product_of_levels(members, levels, 2, 1),
                     kMostDistrictTerms, "terms");
    }
    districts.push_back(district);
  }
  for_each_head(mag, kAnySize, [&](const NodeSet& head, const NodeSet& tail) {
    District& district = districts[district_of[head[0]]];
    district.heads.push_back({head, tail});
    district.parameters += static_cast<std::size_t>(product_of_levels(head, levels, 1, 1) *
                                                    product_of_levels(tail, levels));
  });
  for (District& district : districts) {
    if (district.members.size() == 1) continue;
    require_within(mag.names(), district, static_cast<double>(district.parameters),
                   kMostDistrictParameters, "parameters");
    std::ranges::sort(district.heads, {}, [](const HeadAndTail& entry) {
      return std::pair(entry.head.size(), entry.head);
    });
  }
  return districts;
}

}  // namespace sepset
