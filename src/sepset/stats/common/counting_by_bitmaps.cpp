// The tabulator's way to count small tables, and single strata, by population counts.
#include "sepset/stats/common/contingency.hpp"

namespace sepset {
namespace {

using kernels::aligned;
using kernels::Word;

constexpr std::size_t kChunkWords = 256;  // one mask of each depth stays in the first cache

}  // namespace

void Tabulator::by_bitmaps(const Batch& batch, const Word* within) const {
  thread_local std::vector<std::uint32_t> counts;
  thread_local std::vector<std::uint32_t> stratum;
  thread_local std::vector<Word> masks;
  thread_local std::vector<const Word*> targets;
  const std::vector<Node>& digits = batch.digits;
  // The last level of a complete variable is what the others leave of the group.
  const auto counted_levels = [&](Node y) { return radix(y) - 1; };
  targets.clear();
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    for (std::size_t level = 0; level < counted_levels(y); ++level)
      targets.push_back(bitmap(y, level));
  }
  std::size_t groups = 1;
  for (const Node v : digits) groups *= levels(v);
  const std::size_t stride = targets.size() + 1;  // each group's counts, then its size
  counts.assign(groups * stride, 0);
  masks.resize(std::max(masks.size(), digits.size() * kChunkWords + kernels::kPadding));

  const kernels::Target& kernel = *kernels::active();
  for (std::size_t offset = 0; offset < words_; offset += kChunkWords) {
    const std::size_t words = std::min(kChunkWords, words_ - offset);
    const auto split = [&](const auto& self, std::size_t depth, const Word* rows,
                           std::size_t first_group) -> void {
      const Node v = digits[depth];
      Word* mask = aligned(masks.data()) + depth * kChunkWords;
      for (std::size_t level = 0; level < levels(v); ++level) {
        const Word* bits = bitmap(v, level) + offset;
        const auto size = kernel.intersect_bits(rows == nullptr ? bits : rows, bits, mask, words);
        const std::size_t group = first_group * levels(v) + level;
        if (size == 0) continue;
        if (depth + 1 < digits.size()) {
          self(self, depth + 1, mask, group);
        } else {
          kernel.count_overlaps(mask, targets, offset, words, &counts[group * stride]);
          counts[group * stride + stride - 1] += size;
        }
      }
    };
    split(split, 0, within == nullptr ? nullptr : within + offset, 0);
  }

  ContingencyTable& table = own_table();
  const std::size_t x_levels = levels(digits.back());
  const std::uint32_t* const all = counts.data();
  std::size_t first = 0;
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    const std::size_t counted = counted_levels(y);
    const std::size_t y_levels = levels(y);
    table.reset(groups * y_levels);
    stratum.resize(x_levels * (counted + 1));
    for (std::size_t group = 0; group < groups;) {
      std::uint32_t* cell = stratum.data();
      std::uint32_t size = 0;
      for (std::size_t x = 0; x < x_levels; ++x, ++group) {
        const std::uint32_t* own = all + group * stride;
        std::uint32_t rest = own[stride - 1];
        size |= rest;
        for (std::size_t level = 0; level < counted; ++level) rest -= * cell++ = own[first + level];
        *cell++ = rest;
      }
      if (size != 0) table.add_stratum(stratum.data(), x_levels, y_levels, counted + 1);
    }
    first += counted;
    batch.visit(i, table);
  }
}

// Each given variable but the last takes its commonest level among the rows that are left.
void Tabulator::cross_large_strata(Node x, Nodes given, Nodes ys, const Enough& visit) const {
  constexpr double kMostCostShare = 0.4;
  const auto lacks_bitmaps = [&](Node v) { return bitmaps_[v] == nullptr || levels(v) == 0; };
  if (given.empty() || groups() || lacks_bitmaps(x) || std::ranges::any_of(given, lacks_bitmaps))
    return;
  double strata = 1;
  for (const Node v : given) strata *= static_cast<double>(levels(v));
  const auto is_worthwhile = [&](Node y, std::size_t count) {
    const double one = bitmap_cost(static_cast<double>(levels(x)), y, ys.size());
    const auto row_pass = static_cast<double>(kernels::active()->bitmaps_per_row_pass);
    return static_cast<double>(count) * one <= kMostCostShare * std::min(strata * one, row_pass);
  };
  const std::vector<Node> digits{x};
  std::vector<std::size_t> open;
  const Visit note = [&](std::size_t i, const ContingencyTable& table) {
    if (!visit(i, table)) open.push_back(i);
  };
  for (std::size_t i = 0; i < ys.size(); ++i) {
    if (!lacks_bitmaps(ys[i]) && is_worthwhile(ys[i], 1)) open.push_back(i);
  }
  if (open.empty()) return;

  thread_local std::vector<Word> space;
  space.resize(2 * words_ + kernels::kPadding);
  const kernels::Target& kernel = *kernels::active();
  const Word* rows = nullptr;  // all of them
  const auto narrow = [&](Node v, std::size_t level, Word* out) {
    if (rows == nullptr) return bitmap(v, level);
    kernel.intersect_bits(rows, bitmap(v, level), out, words_);
    return static_cast<const Word*>(out);
  };
  const auto by_size = [&](Node v) {
    std::vector<std::pair<std::uint32_t, std::size_t>> sizes(levels(v));
    for (std::size_t level = 0; level < sizes.size(); ++level) {
      const Word* bits = bitmap(v, level);
      sizes[level] = {rows == nullptr ? level_sizes_[v][level] : 0, level};
      if (rows != nullptr) kernel.count_overlaps(rows, {&bits, 1}, 0, words_, &sizes[level].first);
    }
    std::ranges::sort(sizes, std::greater());
    return sizes;
  };
  for (const Node v : given.first(given.size() - 1))
    rows = narrow(v, by_size(v)[0].second, aligned(space.data()));
  std::size_t taken = 0;
  for (const auto& entry : by_size(given.back())) {
    ++taken;
    std::erase_if(open, [&](std::size_t i) { return !is_worthwhile(ys[i], taken); });
    if (open.empty()) return;
    by_bitmaps({digits, ys, std::exchange(open, {}), note},
               narrow(given.back(), entry.second, aligned(space.data()) + words_));
  }
}

}  // namespace sepset
