#include "sepset/stats/additive/row_sample.hpp"

#include <bit>
#include <numeric>

#include "sepset/base/random.hpp"

namespace sepset {

Rows rows_by_hash(const Dataset& data) {
  constexpr int kEnoughNumbers = 4;  // to tell the rows apart, if the columns have few ties
  std::vector<std::uint64_t> keys(data.rows);
  int numbers = 0;
  for (const Column& column : data.columns) {
    if (!column.is_categorical() && ++numbers > kEnoughNumbers) continue;
    for (std::size_t r = 0; r < column.codes.size(); ++r) keys[r] = mix(keys[r] + column.codes[r]);
    for (std::size_t r = 0; r < column.values.size(); ++r) {
      const double value = column.values[r];
      keys[r] = mix(keys[r] + (std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value)));
    }
  }
  for (std::size_t r = 0; r < data.rows; ++r) keys[r] = keys[r] << 32 | r;
  std::ranges::sort(keys);
  Rows rows(data.rows);
  for (std::size_t i = 0; i < data.rows; ++i) rows[i] = static_cast<std::uint32_t>(keys[i]);
  return rows;
}

Rows sample_rows(const Dataset& data, std::size_t most) {
  Rows rows(std::min(data.rows, most));
  std::iota(rows.begin(), rows.end(), 0);
  if (data.rows <= most) return rows;
  const Rows all = rows_by_hash(data);
  for (std::size_t i = 0; i < most; ++i) rows[i] = all[i * data.rows / most];
  std::ranges::sort(rows);
  return rows;
}

Rows representative_rows(const Dataset& data, std::size_t most) {
  const std::vector<double>& weights = data.row_facts.weight;
  if (weights.empty()) return sample_rows(data, most);
  // The heaviest fiftieth of the rows are all taken, though less often than their weights ask.
  std::vector<double> sorted = weights;
  const auto heavy = sorted.end() - 1 - std::ssize(sorted) / 50;
  std::ranges::nth_element(sorted, heavy);
  const double step =
      std::max(*heavy, std::reduce(sorted.begin(), sorted.end()) / static_cast<double>(most));
  Rows rows;
  double due = step / 2;
  for (const std::uint32_t r : rows_by_hash(data)) {
    due += std::min(weights[r], step);
    if (due < step || rows.size() == most) continue;
    due -= step;
    rows.push_back(r);
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace sepset
