#include "sepset/stats/common/contingency.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "sepset/data/moments.hpp"
#include "sepset/data/table.hpp"
#include "sepset/platform/huge_pages.hpp"

namespace sepset {
namespace {

using kernels::aligned;
using kernels::Word;

constexpr std::size_t kMostBitmapLevels = 32;  // so bitmaps take at most twice the codes' memory
constexpr std::size_t kChunkWords = 256;       // one mask of each depth stays in the first cache

struct CountingSpace {
  ContingencyTable table;
  std::vector<std::uint32_t> counts;
  std::vector<std::uint32_t> index;
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> order;
  std::vector<ContingencyTable::SortedRow> rows;
  std::vector<Word> masks;
};

CountingSpace& counting_space() {
  thread_local CountingSpace space;
  return space;
}

// In short stretches, so that numbering the next rows overlaps with counting the last.
void count_cells(std::span<const kernels::Digit> digits, std::size_t rows,
                 std::span<const std::uint32_t> units, std::uint32_t* counts) {
  alignas(64) std::array<std::uint32_t, 128> stretch;
  const auto number_cells = kernels::active()->number_cells;
  for (std::size_t start = 0; start < rows; start += stretch.size()) {
    const auto cells = std::span(stretch).first(std::min(stretch.size(), rows - start));
    number_cells(digits, start, cells);
    if (!units.empty()) {
      for (std::size_t i = 0; i < cells.size(); ++i) counts[cells[i]] += units[start + i];
      continue;
    }
#pragma GCC unroll 8
    for (const std::uint32_t cell : cells) ++counts[cell];
  }
}

}  // namespace

struct Tabulator::Batch {
  const std::vector<Node>& digits;  // the conditioning set, then x
  Nodes ys;
  std::vector<std::size_t> chosen;  // positions in ys
  const Visit& visit;
};

Tabulator::Tabulator(const Dataset& data, const Context& context, Counting method)
    : data_(data),
      method_(method),
      presence_(data.size()),
      words_(kernels::padded((data.rows + 63) / 64)),
      bitmaps_(2 * data.size() + 1) {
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
  Word* next = aligned(storage_.data());
  for (Node v = 0; v <= 2 * data.size(); ++v) {
    if (has_bitmaps(v)) bitmaps_[v] = std::exchange(next, next + levels(v) * words_);
  }
  context.parallel_for(bitmaps_.size(), [&](std::size_t v, int) {
    for (std::size_t level = 0; bitmaps_[v] != nullptr && level < levels(v); ++level)
      kernels::active()->mark_level(columns_[v]->codes, level, bitmaps_[v] + level * words_);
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
  if (facts.groups() < 2 && !facts.is_serial) return;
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
  // In units of one bitmap read. Each mask is also written once, for the whole batch.
  const auto row_pass = static_cast<double>(kernels::active()->bitmaps_per_row_pass);
  const double mask_share = 3.0 / static_cast<double>(ys.size());
  Batch bitmaps{digits, ys, {}, visit};
  Batch rows = bitmaps;
  Batch sorting = bitmaps;
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const auto width = static_cast<double>(radix(ys[i]));
    Counting method = method_;
    if (method == Counting::cheapest) {
      const bool small = all_have_bitmaps && bitmaps_[ys[i]] != nullptr &&
                         masks * (width - 1 + mask_share) <= row_pass;
      const bool dense = parts * width <= 2.0 * static_cast<double>(data_.rows);
      method = small ? Counting::bitmaps : (dense ? Counting::rows : Counting::sorting);
    }
    (method == Counting::bitmaps ? bitmaps : (method == Counting::rows ? rows : sorting))
        .chosen.push_back(i);
  }
  if (!bitmaps.chosen.empty()) by_bitmaps(bitmaps);
  if (!rows.chosen.empty()) by_rows(rows);
  if (!sorting.chosen.empty()) by_sorting(sorting);
}

void Tabulator::by_bitmaps(const Batch& batch) const {
  CountingSpace& space = counting_space();
  const std::vector<Node>& digits = batch.digits;
  // The last level of a complete variable is what the others leave of the group.
  const auto counted_levels = [&](Node y) { return radix(y) - 1; };
  std::vector<const Word*> targets;
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    for (std::size_t level = 0; level < counted_levels(y); ++level) {
      targets.push_back(bitmap(y, level));
    }
  }
  std::size_t groups = 1;
  for (const Node v : digits) groups *= levels(v);
  const std::size_t stride = targets.size() + 1;  // each group's counts, then its size
  space.counts.assign(groups * stride, 0);
  space.masks.resize(digits.size() * kChunkWords + kernels::kPadding);

  for (std::size_t offset = 0; offset < words_; offset += kChunkWords) {
    const std::size_t words = std::min(kChunkWords, words_ - offset);
    const auto split = [&](const auto& self, std::size_t depth, const Word* rows,
                           std::size_t first_group) -> void {
      const Node v = digits[depth];
      Word* mask = aligned(space.masks.data()) + depth * kChunkWords;
      for (std::size_t level = 0; level < levels(v); ++level) {
        const Word* bits = bitmap(v, level) + offset;
        const auto size =
            kernels::active()->intersect_bits(depth == 0 ? bits : rows, bits, mask, words);
        const std::size_t group = first_group * levels(v) + level;
        if (size == 0) continue;
        if (depth + 1 < digits.size()) {
          self(self, depth + 1, mask, group);
        } else {
          kernels::active()->count_overlaps(mask, targets, offset, words,
                                            &space.counts[group * stride]);
          space.counts[group * stride + targets.size()] += size;
        }
      }
    };
    split(split, 0, nullptr, 0);
  }

  const std::size_t x_levels = levels(digits.back());
  std::size_t first = 0;
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    const std::size_t counted = counted_levels(y);
    const bool complete = counted < levels(y);
    space.table.reset(groups * levels(y));
    for (std::size_t group = 0; group < groups; space.table.end_stratum()) {
      for (std::size_t x = 0; x < x_levels; ++x, ++group) {
        const std::uint32_t* counts = &space.counts[group * stride];
        std::uint32_t rest = counts[targets.size()];
        if (rest == 0) continue;
        for (std::size_t level = 0; level < counted; ++level) {
          space.table.add(x, level, counts[first + level]);
          rest -= counts[first + level];
        }
        if (complete) space.table.add(x, counted, rest);
      }
    }
    first += counted;
    batch.visit(i, space.table);
  }
}

void Tabulator::by_rows(const Batch& batch) const {
  CountingSpace& space = counting_space();
  const Node x = batch.digits.back();
  const Nodes given = Nodes(batch.digits).first(batch.digits.size() - 1);
  std::vector<bool> observed{true};  // for each stratum, whether no value of it is missing
  for (const Node v : given) {
    std::vector<bool> finer(observed.size() * radix(v));
    for (std::size_t s = 0; s < finer.size(); ++s) {
      finer[s] = observed[s / radix(v)] && s % radix(v) < levels(v);
    }
    observed = std::move(finer);
  }
  const std::size_t x_levels = levels(x);
  const std::size_t height = radix(x);
  std::vector<kernels::Digit> digits;
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    const std::size_t width = radix(y);
    const std::size_t y_levels = levels(y);
    space.counts.assign(observed.size() * height * width, 0);
    std::uint32_t* counts = space.counts.data();
    digits.assign(1, {columns_[y]->codes.data(), 1});
    std::size_t place = width;
    for (auto v = batch.digits.rbegin(); v != batch.digits.rend(); place *= radix(*v++))
      digits.push_back({columns_[*v]->codes.data(), static_cast<std::uint32_t>(place)});
    count_cells(digits, data_.rows, units_, counts);
    space.table.reset(std::min(space.counts.size(), data_.rows));
    for (std::size_t s = 0; s < observed.size(); ++s) {
      if (!observed[s]) continue;
      for (std::size_t level = 0; level < x_levels; ++level) {
        const std::uint32_t* row = counts + (s * height + level) * width;
        for (std::size_t j = 0; j < y_levels; ++j) space.table.add(level, j, row[j]);
      }
      space.table.end_stratum();
    }
    batch.visit(i, space.table);
  }
}

// A radix sort whose passes each take as many variables as have few cells together.
void Tabulator::sort_rows(Nodes variables, std::vector<std::uint32_t>& order) const {
  CountingSpace& space = counting_space();
  order.resize(data_.rows);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::uint32_t>& keys = space.keys;
  keys.resize(data_.rows);
  std::vector<kernels::Digit> digits;
  for (auto v = variables.rbegin(); v != variables.rend();) {
    std::size_t cells = 1;
    digits.clear();
    do {
      digits.push_back({columns_[*v]->codes.data(), static_cast<std::uint32_t>(cells)});
      cells *= radix(*v++);
    } while (v != variables.rend() && cells * radix(*v) <= 2 * data_.rows);
    kernels::active()->number_cells(digits, 0, keys);
    space.counts.assign(cells + 1, 0);
    for (const std::uint32_t key : keys) ++space.counts[key + 1];
    std::partial_sum(space.counts.begin(), space.counts.end(), space.counts.begin());
    space.index.resize(order.size());
    for (const std::uint32_t r : order) space.index[space.counts[keys[r]]++] = r;
    order.swap(space.index);
  }
  for (const Node v : variables) {
    const Column& column = *columns_[v];
    if (column.missing > 0)
      std::erase_if(order, [&](std::uint32_t r) { return column.codes[r] == levels(v); });
  }
}

void Tabulator::by_sorting(const Batch& batch) const {
  CountingSpace& space = counting_space();
  std::vector<std::uint32_t>& order = space.order;
  sort_rows(batch.digits, order);
  // Rows differ in their strata if they do in the number of a cell, for any stretch of variables.
  std::vector<std::uint32_t>& changes = space.index;
  changes.assign(order.size(), 0);
  std::vector<kernels::Digit> digits;
  for (std::size_t i = 0; i + 1 < batch.digits.size();) {
    digits.clear();
    for (std::uint64_t cells = 1;
         i + 1 < batch.digits.size() && cells * radix(batch.digits[i]) <= UINT32_MAX; ++i) {
      digits.push_back(
          {columns_[batch.digits[i]]->codes.data(), static_cast<std::uint32_t>(cells)});
      cells *= radix(batch.digits[i]);
    }
    kernels::active()->number_cells(digits, 0, space.keys);
    const std::uint32_t* keys = space.keys.data();
    for (std::size_t k = 1; k < order.size(); ++k)
      changes[k] |= keys[order[k]] ^ keys[order[k - 1]];
  }
  const Level* xs = columns_[batch.digits.back()]->codes.data();
  const std::uint32_t* units = is_weighted() ? units_.data() : nullptr;
  std::vector<ContingencyTable::SortedRow>& rows = space.rows;
  rows.resize(order.size());
  Level before = 0;
  for (std::size_t k = 0; k < order.size(); ++k) {
    const std::uint32_t r = order[k];
    rows[k] = {r, units == nullptr ? 1 : units[r], xs[r], (changes[k] | (xs[r] ^ before)) != 0,
               changes[k] != 0};
    before = xs[r];
  }
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    space.table.count(rows, columns_[y]->codes.data(), levels(y));
    batch.visit(i, space.table);
  }
}

// Cells hold a few rows each, so a branch on their ends would mostly be mispredicted.
void ContingencyTable::count(std::span<const SortedRow> rows, const Level* ys, std::size_t levels) {
  reset(rows.size());
  latest_.assign(levels, -1);
  Cell* const cells = cells_.data();
  std::int32_t* const latest = latest_.data();
  std::uint32_t* end = ends_.data();
  std::int32_t size = 0;
  std::int32_t first_of_x = 0;
  std::int32_t first_of_stratum = 0;
  for (const SortedRow& row : rows) {
    *end = size;
    const bool closes = row.starts_stratum & (size > first_of_stratum);
    end += closes;
    first_of_stratum += (size - first_of_stratum) & -static_cast<std::int32_t>(closes);
    first_of_x += (size - first_of_x) & -static_cast<std::int32_t>(row.starts_x);
    const Level y = ys[row.row];
    if (y == levels) [[unlikely]]
      continue;
    const std::int32_t is_old = -static_cast<std::int32_t>(latest[y] >= first_of_x);
    const std::int32_t at = latest[y] = size + ((latest[y] - size) & is_old);
    cells[at] = {row.x, y, (cells[at].count & is_old) + row.units};
    size += 1 + is_old;
  }
  strata_ = end - ends_.data();
  size_ = size;
  end_stratum();
}

}  // namespace sepset
