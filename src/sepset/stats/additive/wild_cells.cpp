#include "sepset/stats/additive/wild_cells.hpp"

#include <cmath>
#include <map>

#include "sepset/stats/additive/vectors.hpp"

namespace sepset {
namespace {

constexpr std::size_t kFewestValues = 20;
constexpr double kQuartile = 0.6745;  // of the normal law
constexpr double kPercentile = 1.6449;
constexpr double kFarForARow = 3;
constexpr std::size_t kFewestCellsOfAWildRow = 4;
constexpr std::size_t kFewestExplainedCells = 4;

// One side of a column: the distance from the median at the normal quantile z.
class Tail {
 public:
  Tail() = default;
  // A side with ties up to its quartile, such as a pile at zero, says nothing of its tail.
  Tail(double quartile, double percentile, double count) {
    if (!(quartile > 0)) return;
    const double heaviness = 2 * std::log(percentile / quartile * kQuartile / kPercentile) /
                             (kPercentile * kPercentile - kQuartile * kQuartile);
    const double chance = 3 / std::sqrt(count);  // one and a half of its standard errors
    heaviness_ = std::max(heaviness - chance, 0.0);
    percentile_ = std::max(percentile, quartile * kPercentile / kQuartile) * (1 + chance);
  }

  double at(double z) const {
    return percentile_ * z / kPercentile *
           std::exp(heaviness_ * (z * z - kPercentile * kPercentile) / 2);
  }

 private:
  double percentile_ = INFINITY;
  double heaviness_ = 0;
};

struct Outlying {
  Rows wild;
  Rows far;
  Rows off_the_pile;  // if half of the rows or more share the median
};

Outlying outlying_rows(const Column& column, const Rows& sample, double wild_z) {
  Values values = gather(column.values, sample);
  std::erase_if(values, [](double x) { return std::isnan(x); });
  if (values.size() < kFewestValues) return {};
  const auto count = static_cast<double>(values.size());
  // Each is sought only between those that are known.
  const auto quantile = [&](double share, auto first, auto last) {
    const auto place = values.begin() + std::lround(share * (count - 1));
    std::nth_element(first, place, last);
    return place;
  };
  const auto median = quantile(0.5, values.begin(), values.end());
  const auto first = quantile(0.25, values.begin(), median);
  const auto third = quantile(0.75, median + 1, values.end());
  const std::array q = {*quantile(0.05, values.begin(), first), *first, *median, *third,
                        *quantile(0.95, third + 1, values.end())};
  const Tail lower(q[2] - q[1], q[2] - q[0], count);
  const Tail upper(q[3] - q[2], q[4] - q[2], count);
  const double low = q[2] - lower.at(kFarForARow);
  const double high = q[2] + upper.at(kFarForARow);
  Outlying found;
  for (std::uint32_t r = 0; r < column.values.size(); ++r) {
    const double x = column.values[r];
    if (q[1] == q[3] && std::abs(x - q[2]) > 0) found.off_the_pile.push_back(r);
    if (!(x < low || x > high)) continue;
    found.far.push_back(r);
    if (std::abs(x - q[2]) > (x < low ? lower : upper).at(wild_z)) found.wild.push_back(r);
  }
  return found;
}

// Whether these rows are mostly those of one level of the column, or its own outlying ones.
bool explains(const Column& column, const Outlying& own, const Rows& wild) {
  const auto suffices = [&](std::size_t shared) {
    return shared >= kFewestExplainedCells && 2 * shared >= wild.size();
  };
  const auto is_most_of = [](std::size_t shared, std::size_t size) { return 4 * shared >= size; };
  for (const Rows* marked : {&own.far, &own.off_the_pile}) {
    const std::size_t shared = std::ranges::count_if(
        wild, [&](std::uint32_t r) { return std::ranges::binary_search(*marked, r); });
    if (suffices(shared) && is_most_of(shared, marked->size())) return true;
  }
  if (!column.is_categorical()) return false;
  std::map<Level, std::size_t> counts;
  for (const std::uint32_t r : wild) ++counts[column.codes[r]];
  counts.erase(static_cast<Level>(column.levels.size()));
  return std::ranges::any_of(counts, [&](const auto& entry) {
    return suffices(entry.second) &&
           is_most_of(entry.second, std::ranges::count(column.codes, entry.first));
  });
}

}  // namespace

WildCells find_wild_cells(const Dataset& data, const Rows& sample, const Context& context) {
  NodeSet numbers = all_nodes(data.size());
  std::erase_if(numbers, [&](Node v) { return data.is_categorical(v); });
  const double wild_z =
      std::sqrt(2 * std::log(20 * static_cast<double>(data.rows * numbers.size())));
  std::vector<Outlying> found(data.size());
  context.parallel_for(numbers.size(), [&](std::size_t i, int) {
    found[numbers[i]] = outlying_rows(data.columns[numbers[i]], sample, wild_z);
  });
  context.parallel_for(numbers.size(), [&](std::size_t i, int) {
    Rows& wild = found[numbers[i]].wild;
    for (Node u = 0; u < data.size() && wild.size() >= kFewestExplainedCells; ++u) {
      if (u != numbers[i] && explains(data.columns[u], found[u], wild)) wild.clear();
    }
  });
  std::map<std::uint32_t, std::size_t> far_cells;
  for (const Outlying& column : found) {
    for (const std::uint32_t row : column.far) ++far_cells[row];
  }
  std::erase_if(far_cells, [&](const auto& entry) {
    return entry.second < std::max(kFewestCellsOfAWildRow, numbers.size() / 2);
  });
  WildCells wild{std::vector<Rows>(data.size()), {}};
  std::map<std::uint32_t, std::size_t> wild_cells;
  for (const Node v : numbers) {
    Rows& rows = wild.by_node[v] = std::move(found[v].wild);
    for (const auto& [row, count] : far_cells) {
      if (!std::ranges::count(rows, row) && !std::isnan(data.columns[v].values[row]))
        rows.push_back(row);
    }
    for (const std::uint32_t row : rows) ++wild_cells[row];
  }
  for (const auto& entry : wild_cells) wild.rows.push_back(entry.first);
  std::ranges::stable_sort(wild.rows, std::greater(),
                           [&](std::uint32_t row) { return wild_cells[row]; });
  return wild;
}

}  // namespace sepset
