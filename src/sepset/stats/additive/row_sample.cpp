#include "sepset/stats/additive/row_sample.hpp"

#include <bit>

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

}  // namespace sepset
