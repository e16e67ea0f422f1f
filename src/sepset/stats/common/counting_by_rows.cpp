// The tabulator's two ways to count in passes over the rows.
#include <array>
#include <numeric>

#include "sepset/stats/common/contingency.hpp"

namespace sepset {
namespace {

constexpr std::size_t kCopies = 4;

// In short stretches, so that numbering the next rows overlaps with counting the last. A count must
// wait for the one before it in the same cell, so the rows take turns among copies of the table,
// which lie `apart` counts apart.
template <class Number>
void count_cells(void (*number_cells)(std::span<const kernels::Digit>, std::size_t,
                                      std::span<Number>),
                 std::span<const kernels::Digit> digits, std::size_t rows,
                 std::span<const std::uint32_t> units, std::uint32_t* counts, std::size_t apart) {
  alignas(64) std::array<Number, 256> stretch;
  const std::array copies = {counts, counts + apart, counts + 2 * apart, counts + 3 * apart};
  for (std::size_t start = 0; start < rows; start += stretch.size()) {
    const auto cells = std::span(stretch).first(std::min(stretch.size(), rows - start));
    number_cells(digits, start, cells);
    std::size_t i = 0;
    for (const std::size_t end = units.empty() ? cells.size() / 8 * 8 : 0; i < end; i += 8) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) ++copies[k % kCopies][cells[i + k]];
    }
    for (; i < cells.size(); ++i) counts[cells[i]] += units.empty() ? 1 : units[start + i];
  }
}

}  // namespace

std::size_t Tabulator::take_digits(Nodes& variables, std::uint64_t most_cells,
                                   std::vector<kernels::Digit>& digits) const {
  digits.clear();
  std::size_t cells = 1;
  do {
    digits.push_back({columns_[variables.back()]->codes.data(), static_cast<std::uint32_t>(cells)});
    cells *= radix(variables.back());
    variables = variables.first(variables.size() - 1);
  } while (!variables.empty() && cells * radix(variables.back()) <= most_cells);
  return cells;
}

std::vector<bool> Tabulator::observed_strata(Nodes given) const {
  std::vector<bool> observed{true};
  for (const Node v : given) {
    std::vector<bool> finer(observed.size() * radix(v), true);
    for (std::size_t s = 0; s < observed.size(); ++s) {
      for (std::size_t level = observed[s] ? levels(v) : 0; level < radix(v); ++level)
        finer[s * radix(v) + level] = false;
    }
    observed = std::move(finer);
  }
  return observed;
}

void Tabulator::by_rows(const Batch& batch) const {
  constexpr std::size_t kMostCopiedCells = 2048;  // so that all copies fit the first cache
  thread_local std::vector<std::uint32_t> counts;
  ContingencyTable& table = own_table();
  const Node x = batch.digits.back();
  const std::vector<bool> observed =
      observed_strata(Nodes(batch.digits).first(batch.digits.size() - 1));
  std::vector<std::uint32_t> strata;  // those that may have rows
  strata.reserve(observed.size());
  for (std::uint32_t s = 0; s < observed.size(); ++s) {
    if (observed[s]) strata.push_back(s);
  }
  std::vector<Node> crossed = batch.digits;
  crossed.push_back(kNoNode);
  std::vector<kernels::Digit> digits;
  for (const std::size_t i : batch.chosen) {
    const Node y = crossed.back() = batch.ys[i];
    Nodes rest = crossed;
    const std::size_t cells = take_digits(rest, UINT64_MAX, digits);
    const bool copied = !is_weighted() && cells <= std::min(kMostCopiedCells, rows() / kCopies);
    counts.assign(copied ? kCopies * cells : cells, 0);
    const auto count_with = [&](auto number_cells) {
      count_cells(number_cells, digits, rows(), units_, counts.data(), copied ? cells : 0);
    };
    cells <= UINT16_MAX ? count_with(kernels::active()->number_few_cells)
                        : count_with(kernels::active()->number_cells);
    for (std::size_t copy = 1; copied && copy < kCopies; ++copy) {
      std::uint32_t* __restrict sums = counts.data();
      const std::uint32_t* __restrict more = sums + copy * cells;
#pragma omp simd
      for (std::size_t cell = 0; cell < cells; ++cell) sums[cell] += more[cell];
    }
    table.reset(std::min(cells, rows()));
    const std::size_t x_levels = levels(x);
    const std::size_t y_levels = levels(y);
    const std::size_t width = radix(y);
    const std::size_t area = radix(x) * width;
    std::size_t kept = 0;
    for (const std::uint32_t s : strata) {
      const std::size_t before = table.cells().size();
      table.add_stratum(&counts[s * area], x_levels, y_levels, width);
      strata[kept] = s;
      kept += width > y_levels || table.cells().size() > before ? 1 : 0;
    }
    strata.resize(kept);  // a complete y shows which are empty for the others too
    batch.visit(i, table);
  }
}

// A radix sort whose passes each take as many variables as have few cells together.
void Tabulator::sort_rows(Nodes variables, std::vector<std::uint32_t>& order) const {
  thread_local std::vector<std::uint32_t> keys;
  thread_local std::vector<std::uint32_t> starts;
  thread_local std::vector<std::uint32_t> sorted;
  order.resize(rows());
  std::iota(order.begin(), order.end(), 0);
  keys.resize(rows());
  sorted.resize(rows());
  std::vector<kernels::Digit> digits;
  for (Nodes rest = variables; !rest.empty(); order.swap(sorted)) {
    starts.assign(take_digits(rest, 2 * rows(), digits) + 1, 0);
    kernels::active()->number_cells(digits, 0, keys);
    std::uint32_t* const next = starts.data();
    const std::uint32_t* const key_of = keys.data();
    std::uint32_t* const out = sorted.data();
    for (const std::uint32_t key : keys) ++next[key + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const std::uint32_t r : order) out[next[key_of[r]]++] = r;
  }
  for (const Node v : variables) {
    const Column& column = *columns_[v];
    if (column.missing > 0)
      std::erase_if(order, [&](std::uint32_t r) { return column.codes[r] == levels(v); });
  }
}

void Tabulator::by_sorting(const Batch& batch) const {
  thread_local std::vector<std::uint32_t> order;
  thread_local std::vector<std::uint32_t> keys;
  thread_local std::vector<std::uint32_t> changes;
  thread_local std::vector<ContingencyTable::SortedRow> sorted;
  sort_rows(batch.digits, order);
  const std::size_t count = order.size();
  const std::uint32_t* const row_at = order.data();
  // Rows differ in their strata if they do in the number of a cell, for any stretch of variables.
  changes.assign(count, 0);
  keys.resize(rows());
  std::uint32_t* const change = changes.data();
  const std::uint32_t* const key_of = keys.data();
  std::vector<kernels::Digit> digits;
  for (Nodes rest = Nodes(batch.digits).first(batch.digits.size() - 1); !rest.empty();) {
    take_digits(rest, UINT32_MAX, digits);
    kernels::active()->number_cells(digits, 0, keys);
    for (std::size_t k = 1; k < count; ++k) change[k] |= key_of[row_at[k]] ^ key_of[row_at[k - 1]];
  }
  const Level* xs = columns_[batch.digits.back()]->codes.data();
  const std::uint32_t* units = is_weighted() ? units_.data() : nullptr;
  sorted.resize(count);
  ContingencyTable::SortedRow* const out = sorted.data();
  std::uint32_t stratum = 0;
  std::uint32_t group = 0;
  Level before = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::uint32_t r = row_at[k];
    const Level x = xs[r];
    stratum += change[k] != 0 ? 1 : 0;
    group += (change[k] | (x ^ std::exchange(before, x))) != 0 ? 1 : 0;
    out[k] = {r, units == nullptr ? 1 : units[r], stratum, group, x};
  }
  ContingencyTable& table = own_table();
  for (const std::size_t i : batch.chosen) {
    const Node y = batch.ys[i];
    table.count(sorted, columns_[y]->codes.data(), levels(y));
    batch.visit(i, table);
  }
}

}  // namespace sepset
