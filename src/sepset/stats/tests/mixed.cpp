#include "sepset/stats/tests/mixed.hpp"

#include <map>

#include "sepset/data/rows.hpp"
#include "sepset/data/table.hpp"
#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/common/distributions.hpp"
#include "sepset/stats/common/embedding.hpp"
#include "sepset/stats/common/logistic.hpp"

namespace sepset {
namespace {

using Design = std::vector<std::vector<double>>;  // by column

// The combinations of some categories that occur in these rows, as one category.
Column combined(const Dataset& data, Nodes nodes, std::span<const std::uint32_t> rows) {
  Column result;
  result.kind = ColumnKind::label;
  result.codes.assign(rows.size(), 0);
  for (const Node v : nodes) {
    std::map<std::pair<Level, Level>, Level> numbers;
    const auto key = [&](std::size_t k) {
      return std::pair{result.codes[k], data.columns[v].codes[rows[k]]};
    };
    for (std::size_t k = 0; k < rows.size(); ++k) numbers.try_emplace(key(k));
    result.levels.resize(numbers.size());
    if (numbers.size() > kMostLevels) break;
    Level next = 0;
    for (auto& entry : numbers) entry.second = next++;
    for (std::size_t k = 0; k < rows.size(); ++k) result.codes[k] = numbers[key(k)];
  }
  return result;
}

void append(Design& design, const Column& column) {
  for (std::vector<double>& part : embed(column)) design.push_back(std::move(part));
}

void append(Design& design, const Dataset& data, Node v, std::span<const std::uint32_t> rows) {
  if (data.is_categorical(v)) return append(design, combined(data, Nodes(&v, 1), rows));
  std::vector<double>& values = design.emplace_back();
  for (const std::uint32_t r : rows) values.push_back(data.columns[v].values[r]);
}

Design design_of(const Dataset& data, const NodeSet& given, std::span<const std::uint32_t> rows) {
  constexpr std::size_t kRowsPerCombination = 20;
  NodeSet categories = given;
  std::erase_if(categories, [&](Node v) { return !data.is_categorical(v); });
  const Column joint = combined(data, categories, rows);
  const bool together =
      joint.levels.size() <= std::min(kMostIndicators, rows.size() / kRowsPerCombination);
  Design design;
  if (together) append(design, joint);
  for (const Node v : together ? subtract(given, categories) : given) append(design, data, v, rows);
  return design;
}

}  // namespace

TestResult MixedTest::by_regression(Node x, Node y, Nodes given) const {
  const auto size = [&](Node v) { return std::pair{data_.columns[v].levels.size(), v}; };
  if (size(y) < size(x)) std::swap(x, y);  // x is the response
  const NodeSet others = to_set({given.begin(), given.end()});
  const std::vector<std::uint32_t> rows = shared_rows(data_, with(with(others, x), y));
  TestResult result{.rows = rows.size()};
  Design design = design_of(data_, others, rows);
  const std::size_t base = design.size();
  append(design, data_, y, rows);
  const std::size_t full = design.size();
  append(design, data_, x, rows);
  if (rows.size() < full + 3) return result;

  const Correlations r = correlations(
      std::vector<std::span<const double>>(design.begin(), design.end()), Context::serial());
  // The columns that the earlier ones do not determine; the response's are judged without y.
  Cholesky with_y;
  Cholesky without_y;
  const auto skip_y = [&](std::size_t i) { return i < base ? i : i + full - base; };
  with_y.factor(design.size(), [&](std::size_t i, std::size_t j) { return r[i][j]; });
  without_y.factor(design.size() - (full - base),
                   [&](std::size_t i, std::size_t j) { return r[skip_y(i)][skip_y(j)]; });
  const auto rank = [](const Cholesky& factor, std::size_t from, std::size_t to) {
    std::size_t count = 0;
    for (std::size_t i = from; i < to; ++i) count += factor.pivot(i) > 0 ? 1 : 0;
    return count;
  };
  const std::size_t added = rank(with_y, base, full);
  result.df = static_cast<double>(added * rank(without_y, base, without_y.size()));
  if (result.df == 0) return result;
  const auto n = static_cast<double>(rows.size());
  if (!data_.is_categorical(x)) {
    const double ratio =
        std::min(std::max(with_y.pivot(full), kDetermined) / without_y.pivot(base), 1.0);
    result.statistic = -n * std::log(ratio);
    result.log_p = log_variance_ratio_tail(ratio, result.df,
                                           n - 1 - static_cast<double>(rank(with_y, 0, full)));
  } else {
    std::vector<std::span<const double>> predictors;
    for (std::size_t i = 0; i < full; ++i) {
      if (with_y.pivot(i) > 0) predictors.emplace_back(design[i]);
    }
    const std::optional<double> gain =
        logistic_gain(combined(data_, Nodes(&x, 1), rows), predictors, added);
    if (!gain) return result;
    result.statistic = 2 * *gain;
    result.log_p = log_chi_squared_tail(result.statistic, result.df);
  }
  result.testable = true;
  return result;
}

void MixedTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  const auto categorical = [&](Node v) { return data_.is_categorical(v); };
  const bool tabular = categorical(x) && std::all_of(given.begin(), given.end(), categorical);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    results[i] = tabular && categorical(ys[i]) ? categories_.test(x, ys[i], given)
                                               : by_regression(x, ys[i], given);
  }
}

}  // namespace sepset
