#include "sepset/stats/common/contingency.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "sepset/data/moments.hpp"
#include "sepset/data/table.hpp"
#include "sepset/platform/huge_pages.hpp"
#include "sepset/stats/common/group_differences.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostBitmapLevels = 32;  // so bitmaps take at most twice the codes' memory

}  // namespace

ContingencyTable& Tabulator::own_table() {
  thread_local ContingencyTable table;
  return table;
}

Tabulator::Tabulator(const Dataset& data, const Context& context, Counting method)
    : data_(data),
      method_(method),
      presence_(data.size()),
      words_(kernels::padded((data.rows + 63) / 64)),
      bitmaps_(2 * data.size() + 1),
      level_sizes_(bitmaps_.size()) {
  for (const Column& column : data.columns) columns_.push_back(&column);
  for (Node v = 0; v < data.size(); ++v) {
    const Column& column = data.columns[v];
    columns_.push_back(&presence_[v]);
    if (!column.is_categorical() || column.missing == 0) continue;
    presence_[v] = {ColumnKind::label, {"present"}, column.codes, {}, column.missing};
    for (Level& code : presence_[v].codes) code = code == column.levels.size() ? 1 : 0;
  }
  allow_for_rows(context);
  columns_.push_back(&groups_);
  const auto has_bitmaps = [&](Node v) { return levels(v) <= kMostBitmapLevels && !is_weighted(); };
  std::size_t count = 0;
  for (Node v = 0; v <= 2 * data.size(); ++v) count += has_bitmaps(v) ? levels(v) : 0;
  resize_on_huge_pages(storage_, count * words_ + kernels::kPadding);
  kernels::Word* next = kernels::aligned(storage_.data());
  for (Node v = 0; v <= 2 * data.size(); ++v) {
    if (has_bitmaps(v)) bitmaps_[v] = std::exchange(next, next + levels(v) * words_);
  }
  context.parallel_for(bitmaps_.size(), [&](std::size_t v, int) {
    for (std::size_t level = 0; bitmaps_[v] != nullptr && level < levels(v); ++level) {
      kernels::Word* bits = bitmaps_[v] + level * words_;
      kernels::active()->mark_level(columns_[v]->codes, level, bits);
      level_sizes_[v].push_back(kernels::active()->intersect_bits(bits, bits, bits, words_));
    }
  });
}

void Tabulator::allow_for_rows(const Context& context) {
  constexpr double kUnitsOfARow = 64;
  constexpr std::size_t kFewestRowsOfAStratum = 100;
  const RowFacts& facts = data_.row_facts;
  if (!facts.weight.empty()) {
    const auto rows = static_cast<double>(data_.rows);
    const double scale = std::min(kUnitsOfARow * rows, 0x1p31) /
                         std::reduce(facts.weight.begin(), facts.weight.end());
    for (const double weight : facts.weight)
      units_.push_back(std::max(std::llround(weight * scale), 1LL));
    unit_worth_ =
        rows / effect_of_weights(facts.weight) / std::reduce(units_.begin(), units_.end(), 0.0);
  }
  if (!facts.is_serial && (facts.groups() < 2 || are_few_alike_groups(data_))) return;
  effects_ = design_effects_of_categories(data_, false, context);
  // Strata cost evidence too, about in proportion to their number.
  if (facts.groups() < 2 || facts.groups() * kFewestRowsOfAStratum > data_.rows ||
      facts.groups() > kMostLevels ||
      effects_.largest() < 1.5 + static_cast<double>(facts.groups()) / 10)
    return;
  groups_ = {ColumnKind::label,
             std::vector<std::string>(facts.groups()),
             {facts.group.begin(), facts.group.end()},
             {}};
  effects_ = design_effects_of_categories(data_, true, context);
}

std::vector<std::size_t> Tabulator::margin(Node v) const {
  const std::vector<Level>& codes = columns_[v]->codes;
  std::vector<std::size_t> counts =
      is_weighted() ? std::vector<std::size_t>(levels(v) + 1) : count_codes(codes, levels(v));
  for (std::size_t r = 0; r < codes.size() && is_weighted(); ++r) counts[codes[r]] += units_[r];
  counts.pop_back();
  return counts;
}

void Tabulator::cross(Node x, Nodes given, Nodes ys, const Visit& visit) const {
  std::vector<Node> digits(given.begin(), given.end());
  if (groups()) digits.push_back(2 * data_.size());
  digits.push_back(x);
  double parts = 1;
  double masks = 1;
  bool all_have_bitmaps = true;
  for (const Node v : digits) {
    parts *= static_cast<double>(radix(v));
    masks *= static_cast<double>(levels(v));
    all_have_bitmaps = all_have_bitmaps && bitmaps_[v] != nullptr;
  }
  const auto row_pass = static_cast<double>(kernels::active()->bitmaps_per_row_pass);
  Batch bitmaps{digits, ys, {}, visit};
  Batch rows = bitmaps;
  Batch sorting = bitmaps;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const auto width = static_cast<double>(radix(ys[i]));
    Counting method = method_;
    if (method == Counting::cheapest) {
      const bool small = all_have_bitmaps && bitmaps_[ys[i]] != nullptr &&
                         bitmap_cost(masks, ys[i], ys.size()) <= row_pass;
      const bool dense = parts * width <= 3.0 * static_cast<double>(data_.rows);
      method = small ? Counting::bitmaps : (dense ? Counting::rows : Counting::sorting);
    }
    (method == Counting::bitmaps ? bitmaps : (method == Counting::rows ? rows : sorting))
        .chosen.push_back(i);
  }
  if (!bitmaps.chosen.empty()) by_bitmaps(bitmaps);
  if (!rows.chosen.empty()) by_rows(rows);
  if (!sorting.chosen.empty()) by_sorting(sorting);
}

}  // namespace sepset
