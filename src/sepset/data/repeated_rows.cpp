#include "sepset/data/repeated_rows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "sepset/base/random.hpp"
#include "sepset/data/rows.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLeastColumns = 5;
constexpr std::size_t kRepeatsPerNearPair = 4;
constexpr std::size_t kLeastRepeats = 5;
constexpr std::size_t kMostRowsPerRepeat = 200;  // rarer copies do no harm
constexpr std::size_t kMostRowsPerDistinct = 4;
constexpr std::size_t kMostTiedColumns = 6;  // that change together

// What keeps the search cheap. None of them is part of the rule.
constexpr std::size_t kLeadingColumns = 24;  // rows that differ in these need no further look
constexpr std::size_t kRowsInSample = 2048;
constexpr std::size_t kKeysForSample = 4096;
constexpr std::size_t kComparedCells = 30'000'000;
constexpr std::size_t kLeastProbes = 32;

using RowList = std::vector<std::uint32_t>;
using ColumnList = std::span<const Column* const>;

// Equal for equal cells, and for missing ones.
std::uint64_t cell_bits(const Column& column, std::size_t row) {
  if (column.is_categorical()) return column.codes[row];
  const double value = column.values[row];
  return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
}

// A row's hash is the sum of these, so one column can be taken out again.
std::uint64_t cell_hash(ColumnList columns, std::size_t i, std::size_t row) {
  return mix(cell_bits(*columns[i], row) + mix(i));
}

class HashCounter {
 public:
  explicit HashCounter(std::size_t most) : slots_(std::bit_ceil(2 * most + 1)) {}

  // Returns how often the hash was added before.
  std::size_t add(std::uint64_t hash) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].count > 0 && slots_[at].hash != hash) at = (at + 1) & mask;
    slots_[at].hash = hash;
    return slots_[at].count++;
  }

 private:
  struct Slot {
    std::uint64_t hash = 0;
    std::size_t count = 0;
  };
  std::vector<Slot> slots_;
};

struct DistinctRows {
  RowList rows;  // the first of each
  std::vector<std::uint64_t> hashes;
  std::size_t repeated = 0;  // those of them that occur again

  DistinctRows(ColumnList columns, const RowList& among) {
    std::vector<std::uint64_t> all(among.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (std::size_t r = 0; r < among.size(); ++r) all[r] += cell_hash(columns, i, among[r]);
    }
    HashCounter counter(among.size());
    for (std::size_t r = 0; r < among.size(); ++r) {
      const std::size_t before = counter.add(all[r]);
      repeated += before == 1;
      if (before > 0) continue;
      rows.push_back(among[r]);
      hashes.push_back(all[r]);
    }
  }
};

bool repeats_outnumber_near_pairs(ColumnList columns, const DistinctRows& distinct,
                                  std::size_t rows) {
  if (distinct.repeated < kLeastRepeats || distinct.repeated * kMostRowsPerRepeat < rows ||
      distinct.rows.size() * kMostRowsPerDistinct < rows) {
    return false;
  }
  std::size_t near_pairs = 0;
  for (std::size_t i = columns.size(); i-- > 0;) {
    HashCounter counter(distinct.rows.size());
    for (std::size_t r = 0; r < distinct.rows.size(); ++r)
      near_pairs += counter.add(distinct.hashes[r] - cell_hash(columns, i, distinct.rows[r]));
    if (kRepeatsPerNearPair * near_pairs + kLeastRepeats > distinct.repeated) return false;
  }
  return true;
}

// Chosen by the cells of the first columns, so that a row comes with all its copies.
RowList sample_with_copies(ColumnList columns, std::size_t rows) {
  constexpr std::uint16_t kMultiplier = 40503;  // 2^16 over the golden ratio
  std::vector<std::uint16_t> keys(rows);
  std::size_t possible = 1;
  for (const Column* column : columns) {
    if (column->is_categorical()) {
      const Level* codes = column->codes.data();
#pragma omp simd
      for (std::size_t row = 0; row < rows; ++row)
        keys[row] = static_cast<std::uint16_t>((keys[row] + codes[row] + 1U) * kMultiplier);
    } else {
      for (std::size_t row = 0; row < rows; ++row)
        keys[row] = static_cast<std::uint16_t>(mix(cell_bits(*column, row) + keys[row]));
    }
    possible *= column->is_categorical() ? column->levels.size() : 64;
    if (possible >= kKeysForSample) break;
  }
  const std::size_t highest = UINT16_MAX * kRowsInSample / rows;
  RowList sample;
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (keys[row] <= highest) sample.push_back(row);
  }
  return sample;
}

// A quick look, which clears nearly every table that has no copies.
bool may_have_copies(ColumnList columns, std::size_t rows) {
  const RowList sample = sample_with_copies(columns, rows);
  if (rows > kRowsInSample && 8 * sample.size() < kRowsInSample) return true;  // too few to tell
  if (columns.size() > kLeadingColumns &&
      DistinctRows(columns.first(kLeadingColumns), sample).rows.size() == sample.size()) {
    return false;
  }
  return repeats_outnumber_near_pairs(columns, DistinctRows(columns, sample), sample.size());
}

// Adds 1 to the distance of each row that differs from this one, and returns how many do.
std::size_t add_differences(const Column& column, std::size_t probe,
                            std::vector<std::uint32_t>& distances) {
  std::uint32_t differing = 0;
  const auto compare = [&](auto&& differs) {
    std::uint32_t* distance = distances.data();
    std::uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t row = 0; row < distances.size(); ++row) {
      const std::uint32_t step = differs(row) ? 1 : 0;
      distance[row] += step;
      sum += step;
    }
    differing = sum;
  };
  if (column.is_categorical()) {
    compare([codes = column.codes.data(), own = column.codes[probe]](std::size_t row) {
      return codes[row] != own;
    });
  } else {
    compare([&, own = cell_bits(column, probe)](std::size_t row) {
      return cell_bits(column, row) != own;
    });
  }
  return differing;
}

// With independent columns, the pairs that differ in d columns are at most s/d times as many as
// those that differ in d - 1, where s sums each column's odds of differing. A much steeper rise
// shows columns that change together. It is measured from some rows to all the others.
bool near_pairs_are_hidden(ColumnList columns, const DistinctRows& distinct, std::size_t rows) {
  const std::size_t count = distinct.rows.size();
  const std::size_t probes =
      std::min(count, std::max(kLeastProbes, kComparedCells / (rows * columns.size())));
  std::vector<std::size_t> by_hash(count);
  std::iota(by_hash.begin(), by_hash.end(), 0);
  std::ranges::partial_sort(by_hash, by_hash.begin() + static_cast<std::ptrdiff_t>(probes), {},
                            [&](std::size_t r) { return distinct.hashes[r]; });
  std::vector<double> pairs(columns.size() + 1);  // by distance
  std::vector<double> differing(columns.size());
  for (const std::size_t probe : std::span(by_hash).first(probes)) {
    std::vector<std::uint32_t> distances(rows);
    for (std::size_t i = 0; i < columns.size(); ++i)
      differing[i] +=
          static_cast<double>(add_differences(*columns[i], distinct.rows[probe], distances));
    for (const std::uint32_t row : distinct.rows) ++pairs[distances[row]];
  }
  double odds = 0;
  for (const double each : differing) odds += each / (static_cast<double>(probes * rows) - each);
  const double to_all_pairs = static_cast<double>(count) / static_cast<double>(2 * probes);
  constexpr double kSteeper = 2;
  constexpr double kChancePairs = 3;  // a count of none may stand for so many
  for (std::size_t d = 2; d <= std::min(kMostTiedColumns, (columns.size() + 1) / 2); ++d) {
    if (pairs[d] * to_all_pairs * kRepeatsPerNearPair < static_cast<double>(distinct.repeated))
      continue;
    if (pairs[d] > kSteeper * (pairs[d - 1] + kChancePairs) * odds / static_cast<double>(d))
      return true;
  }
  return false;
}

// Rows differ if their groups, weights or regimes do.
std::vector<Column> facts_as_columns(const RowFacts& facts) {
  std::vector<Column> columns;
  const auto add = [&](const auto& cells) {
    if (std::ranges::adjacent_find(cells, std::not_equal_to()) != cells.end())
      columns.emplace_back().values.assign(cells.begin(), cells.end());
  };
  add(facts.group);
  add(facts.weight);
  add(facts.regime);
  return columns;
}

}  // namespace

std::size_t remove_copied_rows(Dataset& data) {
  std::vector<const Column*> columns;
  for (Node v = 0; v < data.size(); ++v) {
    if (data.columns[v].missing > 0 ? data.columns[v].missing < data.rows : !is_constant(data, v))
      columns.push_back(&data.columns[v]);
  }
  const std::vector<Column> facts = facts_as_columns(data.row_facts);
  for (const Column& column : facts) columns.push_back(&column);
  const std::size_t rows = data.rows;
  if (columns.size() < kLeastColumns || !may_have_copies(columns, rows)) return 0;
  RowList all(rows);
  std::iota(all.begin(), all.end(), 0);
  const DistinctRows distinct(columns, all);
  if (!repeats_outnumber_near_pairs(columns, distinct, rows) ||
      near_pairs_are_hidden(columns, distinct, rows)) {
    return 0;
  }
  data = select_rows(data, distinct.rows);
  return rows - data.rows;
}

}  // namespace sepset
