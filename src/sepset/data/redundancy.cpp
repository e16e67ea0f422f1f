#include "sepset/data/redundancy.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sepset/data/cells.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/run/random.hpp"

namespace sepset {
namespace {

using Numbers = std::vector<double>;

constexpr double kCopySlack = 1e-7;  // in standard deviations
constexpr double kUnexplained = 1e-6;
constexpr std::size_t kMostColumnsAtOnce = 200;
constexpr std::size_t kWindow = 32;
constexpr std::size_t kSpareSketchRows = 24;
constexpr std::size_t kSpareRows = 5;
constexpr std::size_t kSampledRows = 5000;

double inner(const Numbers& a, const Numbers& b) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

void subtract(Numbers& from, double factor, const Numbers& other) {
#pragma omp simd
  for (std::size_t i = 0; i < from.size(); ++i) from[i] -= factor * other[i];
}

Numbers random_weights(std::size_t count) {
  Random random(1);
  Numbers weights(count);
  for (double& weight : weights) weight = random.uniform(0.5, 1.5) * (random.chance(0.5) ? 1 : -1);
  return weights;
}

// Equal for copies, up to rounding. Each level is known by its rows, so labels do not matter.
double fingerprint(const Column& column, const Moments& moments, const Numbers& weights) {
  if (column.categorical) {
    Numbers sums(column.levels.size() + 1);
    for (std::size_t row = 0; row < weights.size(); ++row) sums[column.codes[row]] += weights[row];
    return std::sqrt(inner(sums, sums));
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
  if (a.categorical != b.categorical || a.missing != b.missing) return false;
  if (a.categorical) return same_partition(a, b);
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
    if (!column.categorical) continue;
    std::vector<std::size_t> counts = moments[nodes[i]].counts;
    std::ranges::sort(counts);
    by_counts[counts].push_back(i);
  }
  for (const auto& [counts, alike] : by_counts) {
    if (alike.size() > 1) possible.insert(possible.end(), alike.begin(), alike.end());
  }
  return possible;
}

// A column of numbers or of numbered categories, in standard deviations from its mean.
class StandardScores {
 public:
  StandardScores(const Column& column, const Moments& moments)
      : column_(&column), mean_(moments.mean), scale_(1 / moments.deviation) {
    if (!column.categorical) return;
    for (const std::string& level : column.levels)
      by_level_.push_back(parse_number(level).value_or(NAN));
    const auto average = [&](auto&& term) {
      double sum = 0;
      for (std::size_t i = 0; i < by_level_.size(); ++i)
        sum += static_cast<double>(moments.counts[i]) * term(by_level_[i]);
      return sum / static_cast<double>(column.codes.size() - column.missing);
    };
    mean_ = average([](double x) { return x; });
    scale_ = 1 / std::sqrt(average([&](double x) { return (x - mean_) * (x - mean_); }));
    by_level_.push_back(NAN);
  }

  bool exist() const { return std::isfinite(scale_); }

  double operator()(std::size_t row) const {
    return ((by_level_.empty() ? column_->values[row] : by_level_[column_->codes[row]]) - mean_) *
           scale_;
  }

 private:
  const Column* column_;
  double mean_;
  double scale_;
  Numbers by_level_;
};

// By node.
std::vector<StandardScores> standard_scores(const Dataset& data,
                                            const std::vector<Moments>& moments) {
  std::vector<StandardScores> scores;
  scores.reserve(moments.size());
  for (Node v = 0; v < data.size(); ++v) scores.emplace_back(data.columns[v], moments[v]);
  return scores;
}

// Evenly spaced rows among those that have all these variables.
std::vector<std::uint32_t> sampled_rows(const Dataset& data, Nodes nodes, std::size_t most) {
  std::vector<std::uint32_t> rows = shared_rows(data, nodes);
  if (rows.size() <= most) return rows;
  for (std::size_t i = 0; i < most; ++i) rows[i] = rows[i * rows.size() / most];
  rows.resize(most);
  return rows;
}

// Drops the columns with the most holes, until a tenth of the rows, and 30, are complete.
std::vector<Node> columns_with_shared_rows(const Dataset& data, Nodes all,
                                           const std::vector<StandardScores>& scores) {
  std::vector<Node> nodes;
  std::ranges::copy_if(all, std::back_inserter(nodes), [&](Node v) { return scores[v].exist(); });
  std::vector<Node> by_holes = nodes;
  std::ranges::stable_sort(by_holes, {}, [&](Node v) { return data.columns[v].missing; });
  const std::size_t enough = std::min(data.rows / 2, std::max<std::size_t>(data.rows / 10, 30));
  std::vector<std::size_t> rows(data.rows);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<bool> dropped(data.size());
  bool short_of_rows = false;
  for (const Node v : by_holes) {
    if (data.is_complete(v)) continue;
    if (!short_of_rows) {
      std::erase_if(rows, [&](std::size_t row) { return std::isnan(scores[v](row)); });
    }
    dropped[v] = short_of_rows = rows.size() < enough;
  }
  std::erase_if(nodes, [&](Node v) { return dropped[v]; });
  return nodes;
}

class CollinearitySearch {
 public:
  CollinearitySearch(const Dataset& data, Nodes nodes, const std::vector<Moments>& moments)
      : data_(data),
        scores_(standard_scores(data, moments)),
        nodes_(columns_with_shared_rows(data, nodes, scores_)),
        rows_(sampled_rows(data, nodes_, kSampledRows)),
        weights_(random_weights(rows_.size())) {}

  std::vector<Collinearity> run(const Context& context) {
    if (nodes_.size() < 2 || rows_.size() < kSpareRows + 2) return {};
    const std::size_t window = std::min(
        nodes_.size() <= kMostColumnsAtOnce ? nodes_.size() : kWindow, rows_.size() - kSpareRows);
    size_ = std::min(rows_.size(), window + kSpareSketchRows);
    const std::size_t step = window / 2;
    sketches_.resize(nodes_.size());
    context.parallel_for(nodes_.size(),
                         [&](std::size_t i, int) { sketches_[i] = sketch(scores_[nodes_[i]]); });
    ones_ = sketch([](std::uint32_t) { return 1.0; });

    std::vector<std::map<std::size_t, std::vector<Node>>> found(
        (nodes_.size() - window + step - 1) / step + 1);
    context.parallel_for(found.size(), [&](std::size_t i, int) {
      found[i] = search(i * step, std::min(i * step + window, nodes_.size()));
    });
    for (auto& more : std::span(found).subspan(1)) found[0].merge(more);
    std::vector<Collinearity> result;
    for (auto& [i, terms] : found[0]) result.push_back({nodes_[i], std::move(terms)});
    return result;
  }

 private:
  template <class Value>
  Numbers sketch(Value&& value) const {
    Numbers sums(size_);
    for (std::size_t first = 0; first < rows_.size(); first += size_) {
      const std::size_t count = std::min(size_, rows_.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        sums[i] += weights_[first + i] * value(rows_[first + i]);
      }
    }
    return sums;
  }

  // The basis starts with the constant. `triangle` has each member's coordinates in it.
  std::map<std::size_t, std::vector<Node>> search(std::size_t begin, std::size_t end) const {
    std::vector<Numbers> basis;
    std::vector<Numbers> triangle;
    std::vector<Node> members;
    const auto extend = [&](Numbers rest, Numbers coordinates) {
      coordinates.push_back(std::sqrt(inner(rest, rest)));
      for (double& entry : rest) entry /= coordinates.back();
      basis.push_back(std::move(rest));
      triangle.push_back(std::move(coordinates));
    };
    extend(ones_, {});
    std::map<std::size_t, std::vector<Node>> found;
    for (std::size_t i = begin; i < end; ++i) {
      Numbers rest = sketches_[i];
      Numbers coordinates;
      for (const Numbers& direction : basis) {
        coordinates.push_back(inner(rest, direction));
        subtract(rest, coordinates.back(), direction);
      }
      if (inner(rest, rest) > kUnexplained * inner(sketches_[i], sketches_[i])) {
        extend(std::move(rest), std::move(coordinates));
        members.push_back(nodes_[i]);
        continue;
      }
      for (std::size_t k = basis.size(); k-- > 0;) {
        coordinates[k] /= triangle[k][k];
        for (std::size_t j = 0; j < k; ++j) coordinates[j] -= coordinates[k] * triangle[k][j];
      }
      std::vector<Node> terms = confirm(nodes_[i], members, std::span(coordinates).subspan(1));
      if (!terms.empty()) found[i] = std::move(terms);
    }
    return found;
  }

  // The members that matter, if their sum also explains the node on the rows that they share.
  std::vector<Node> confirm(Node node, Nodes members, std::span<const double> slopes) const {
    std::vector<Node> terms;
    Numbers factors;
    for (std::size_t k = 0; k < members.size(); ++k) {
      if (std::abs(slopes[k]) < kUnexplained) continue;
      terms.push_back(members[k]);
      factors.push_back(slopes[k]);
    }
    if (terms.empty()) return {};
    const std::vector<std::uint32_t> rows =
        sampled_rows(data_, unite(to_set(terms), NodeSet{node}), 10 * kSampledRows);
    const auto centred = [&](Node v) {
      Numbers values;
      values.reserve(rows.size());
      for (const std::uint32_t row : rows) values.push_back(scores_[v](row));
      const double mean =
          std::reduce(values.begin(), values.end()) / static_cast<double>(rows.size());
      for (double& value : values) value -= mean;
      return values;
    };
    Numbers rest = centred(node);
    const double total = inner(rest, rest);
    std::vector<Node> named;
    for (std::size_t k = 0; k < terms.size(); ++k) {
      subtract(rest, factors[k], centred(terms[k]));
      if (factors[k] * factors[k] > 10 * kUnexplained) named.push_back(terms[k]);
    }
    if (total < kUnexplained || inner(rest, rest) > 10 * kUnexplained * total) return {};
    return named;
  }

  const Dataset& data_;
  std::vector<StandardScores> scores_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> rows_;
  Numbers weights_;
  std::size_t size_ = 0;
  std::vector<Numbers> sketches_;  // by position in nodes_
  Numbers ones_;
};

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

std::vector<Collinearity> collinear_columns(const Dataset& data, Nodes nodes,
                                            const std::vector<Moments>& moments,
                                            const Context& context) {
  if (nodes.size() < 2) return {};
  return CollinearitySearch(data, nodes, moments).run(context);
}

}  // namespace sepset
