#include "sepset/stats/fit/sampling_units.hpp"

#include <algorithm>
#include <utility>

#include "sepset/run/context.hpp"
#include "sepset/stats/common/group_differences.hpp"

namespace sepset {

SamplingUnits::SamplingUnits(const Dataset& data) : data_(data) {
  const auto units = static_cast<double>(are_groups() ? data.row_facts.groups() : data.rows);
  correction_ = units / (units - 1);
}

bool SamplingUnits::ends_unit(std::size_t row) const {
  const std::vector<std::uint32_t>& group = data_.row_facts.group;
  return !are_groups() || row + 1 == data_.rows || group[row + 1] != group[row];
}

// The sum of Pearson's statistics of each unit against the whole. An empty cell counts for one.
double SamplingUnits::effective_parameters(Nodes margin) const {
  throw_if_cancelled();
  std::vector<std::size_t> cells(data_.rows);
  std::size_t size = 1;
  for (const Node v : margin) {
    const Column& column = data_.columns[v];
    size *= column.levels.size();
    for (std::size_t r = 0; r < data_.rows; ++r)
      cells[r] = cells[r] * column.levels.size() + column.codes[r];
  }
  std::vector<double> counts(size);
  double total = 0;
  for (std::size_t r = 0; r < data_.rows; ++r) {
    counts[cells[r]] += weight(r);
    total += weight(r);
  }
  std::vector<double> own(size);
  double sum = 0;
  for (std::size_t first = 0, r = 0; r < data_.rows; ++r) {
    own[cells[r]] += weight(r);
    if (!ends_unit(r)) continue;
    double unit = 0;
    for (; first <= r; ++first) {
      const double count = std::exchange(own[cells[first]], 0);
      sum += count * count / counts[cells[first]];
      unit += count;
    }
    sum -= unit * unit / total;
  }
  return correction_ * sum + static_cast<double>(std::ranges::count(counts, 0.0));
}

double SamplingUnits::make_robust(
    Matrix& covariance, const std::function<void(std::size_t, double, double*)>& add_score) const {
  const std::size_t size = covariance.rows();
  Matrix robust(size, size);
  std::vector<double> score(size);
  std::vector<double> shift(size);  // of the estimates, by one unit
  double trace = 0;
  for (std::size_t r = 0; r < data_.rows; ++r) {
    if (r % 256 == 0) throw_if_cancelled();
    add_score(r, weight(r), score.data());
    if (!ends_unit(r)) continue;
    for (std::size_t i = 0; i < size; ++i) shift[i] = dot(covariance[i], score.data(), size);
    trace += dot(shift.data(), score.data(), size);
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) robust[i][j] += correction_ * shift[i] * shift[j];
    }
    std::ranges::fill(score, 0);
  }
  // A few sums can agree by chance, so a share of the variance of independent rows is added.
  const bool are_few = are_groups() && data_.row_facts.groups() < kFewestGroups;
  for (std::size_t i = 0; i < size && are_few; ++i) {
    for (std::size_t j = 0; j < size; ++j) robust[i][j] += (correction_ - 1) * covariance[i][j];
  }
  covariance = std::move(robust);
  return correction_ * trace;
}

}  // namespace sepset
