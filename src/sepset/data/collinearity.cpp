#include "sepset/data/collinearity.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sepset/base/long_vectors.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/data/sketch.hpp"

namespace sepset {
namespace {

using namespace sketch;

constexpr double kUnexplained = 1e-6;
constexpr std::size_t kMostColumnsAtOnce = 200;
constexpr std::size_t kWindow = 32;
constexpr std::size_t kSpareSketchRows = 24;
constexpr std::size_t kSampledRows = 5000;

// A column of numbers or of numbered categories, in standard deviations from its mean.
class StandardScores {
 public:
  StandardScores(const Column& column, const Moments& moments)
      : column_(&column), mean_(moments.mean), scale_(1 / moments.deviation) {
    if (!column.is_categorical()) return;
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
                         [&](std::size_t i, int) { sketches_[i] = sketch_of(scores_[nodes_[i]]); });
    ones_ = sketch_of([](std::uint32_t) { return 1.0; });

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
  Numbers sketch_of(Value&& value) const {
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
      coordinates.push_back(std::sqrt(sum_of_products(rest, rest)));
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
        coordinates.push_back(sum_of_products(rest, direction));
        add_multiple(rest, -coordinates.back(), direction);
      }
      if (sum_of_products(rest, rest) >
          kUnexplained * sum_of_products(sketches_[i], sketches_[i])) {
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
    const double total = sum_of_products(rest, rest);
    std::vector<Node> named;
    for (std::size_t k = 0; k < terms.size(); ++k) {
      add_multiple(rest, -factors[k], centred(terms[k]));
      if (factors[k] * factors[k] > 10 * kUnexplained) named.push_back(terms[k]);
    }
    if (total < kUnexplained || sum_of_products(rest, rest) > 10 * kUnexplained * total) return {};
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

std::vector<Collinearity> collinear_columns(const Dataset& data, Nodes nodes,
                                            const std::vector<Moments>& moments,
                                            const Context& context) {
  if (nodes.size() < 2) return {};
  return CollinearitySearch(data, nodes, moments).run(context);
}

}  // namespace sepset
