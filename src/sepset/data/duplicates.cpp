#include "sepset/data/duplicates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "sepset/base/long_vectors.hpp"
#include "sepset/data/sketch.hpp"

namespace sepset {
namespace {

using namespace sketch;

constexpr double kCopySlack = 1e-7;  // in standard deviations

// Equal for copies, up to rounding. Each level is known by its rows, so labels do not matter.
double fingerprint(const Column& column, const Moments& moments, const Numbers& weights) {
  if (column.is_categorical()) {
    Numbers sums(column.levels.size() + 1);
    for (std::size_t row = 0; row < weights.size(); ++row) sums[column.codes[row]] += weights[row];
    return std::sqrt(sum_of_products(sums, sums));
  }
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const double term = weights[row] * (column.values[row] - moments.mean);
    sum += std::isnan(term) ? 0 : term;
  }
  return std::abs(sum) / moments.deviation;
}

bool same_partition(const Column& a, const Column& b) {
  if (a.levels.size() != b.levels.size()) return false;
  std::vector<int> image(a.levels.size() + 1, -1);
  image.back() = static_cast<int>(b.levels.size());
  for (std::size_t row = 0; row < a.codes.size(); ++row) {
    int& known = image[a.codes[row]];
    if (known < 0) known = b.codes[row];
    if (known != b.codes[row]) return false;
  }
  return true;
}

bool are_copies(const Dataset& data, const std::vector<Moments>& moments, Node v, Node w) {
  const Column& a = data.columns[v];
  const Column& b = data.columns[w];
  if (a.is_categorical() != b.is_categorical() || a.missing != b.missing) return false;
  if (a.is_categorical()) return same_partition(a, b);
  const auto score = [&](Node u, std::size_t row) {
    return (data.columns[u].values[row] - moments[u].mean) / moments[u].deviation;
  };
  return std::ranges::any_of(std::array{1.0, -1.0}, [&](double sign) {
    for (std::size_t row = 0; row < data.rows; ++row) {
      const double x = score(v, row);
      const double y = sign * score(w, row);
      if (std::isnan(x) != std::isnan(y) || std::abs(x - y) > kCopySlack) return false;
    }
    return true;
  });
}

// Positions in `nodes`. Categories can be copies only if their levels are equally frequent, and
// columns of very few rows are copies by chance.
std::vector<std::size_t> possible_copies(const Dataset& data, Nodes nodes,
                                         const std::vector<Moments>& moments) {
  std::vector<std::size_t> possible;
  std::map<std::vector<std::size_t>, std::vector<std::size_t>> by_counts;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Column& column = data.columns[nodes[i]];
    if (data.rows - column.missing < kSpareRows + column.levels.size()) continue;
    if (moments[nodes[i]].deviation > 0) possible.push_back(i);
    if (!column.is_categorical()) continue;
    std::vector<std::size_t> counts = moments[nodes[i]].counts;
    std::ranges::sort(counts);
    by_counts[counts].push_back(i);
  }
  for (const auto& [counts, alike] : by_counts) {
    if (alike.size() > 1) possible.insert(possible.end(), alike.begin(), alike.end());
  }
  return possible;
}

}  // namespace

std::vector<std::vector<Node>> duplicate_columns(const Dataset& data, Nodes nodes,
                                                 const std::vector<Moments>& moments,
                                                 const Context& context) {
  const std::vector<std::size_t> possible = possible_copies(data, nodes, moments);
  if (possible.size() < 2) return {};
  const Numbers weights = random_weights(data.rows);
  Numbers prints(nodes.size());
  context.parallel_for(possible.size(), [&](std::size_t i, int) {
    const Node v = nodes[possible[i]];
    prints[possible[i]] = fingerprint(data.columns[v], moments[v], weights);
  });
  const double slack = kCopySlack * std::sqrt(static_cast<double>(data.rows));
  std::multimap<double, std::size_t> originals;
  std::map<std::size_t, std::vector<Node>> groups;  // by the position of the original
  for (const std::size_t i : possible) {
    const auto end = originals.upper_bound(prints[i] + slack);
    const auto original =
        std::find_if(originals.lower_bound(prints[i] - slack), end, [&](const auto& other) {
          return are_copies(data, moments, nodes[other.second], nodes[i]);
        });
    const std::size_t first = original == end ? i : original->second;
    if (first == i) originals.emplace(prints[i], i);
    groups[first].push_back(nodes[i]);
  }
  std::vector<std::vector<Node>> result;
  for (auto& entry : groups) {
    if (entry.second.size() > 1) result.push_back(std::move(entry.second));
  }
  return result;
}

}  // namespace sepset
