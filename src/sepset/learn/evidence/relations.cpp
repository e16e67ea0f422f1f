#include "sepset/learn/evidence/relations.hpp"

#include <cmath>
#include <numeric>

#include "sepset/base/long_vectors.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/learn/held_fixed.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostPlottedEdges = 2000;
constexpr std::size_t kMostPlottedRows = 20'000;
constexpr std::size_t kMostSeries = 4;
constexpr std::size_t kMostCovariates = 40;
constexpr std::size_t kRowsForACovariate = 5;

using RowList = std::vector<std::uint32_t>;

// The rows of each of the most frequent levels that have enough, in the order of the levels.
std::map<Level, RowList> frequent_levels(const std::vector<Level>& codes, const RowList& rows,
                                         std::size_t most) {
  std::map<Level, RowList> levels;
  for (const std::uint32_t row : rows) levels[codes[row]].push_back(row);
  std::erase_if(levels, [](const auto& level) { return level.second.size() < kLeastRowsInBin; });
  while (levels.size() > most) {
    levels.erase(std::ranges::min_element(levels, {},
                                          [](const auto& level) { return level.second.size(); }));
  }
  return levels;
}

// Equal values stay together, and a small rest joins the last bin.
std::vector<RowList> quantile_bins(const std::vector<double>& values, RowList rows) {
  std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return values[row]; });
  const std::size_t full = std::max(kLeastRowsInBin, (rows.size() + kMostBins - 1) / kMostBins);
  const std::size_t least = std::max(kLeastRowsInBin, full / 4);
  std::vector<RowList> bins;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i == 0 || (bins.back().size() >= full && values[rows[i]] != values[rows[i - 1]] &&
                   rows.size() - i >= least))
      bins.emplace_back();
    bins.back().push_back(rows[i]);
  }
  return bins;
}

// Columns over the binned rows, each split into its means by bin and what is left within the bins.
class BinnedColumns {
 public:
  struct Split {
    std::vector<double> means;
    std::vector<double> within;  // bin after bin, times the root of the row's weight
  };

  BinnedColumns(const std::vector<RowList>& bins, const std::vector<double>& weights)
      : bins_(bins), weights_(weights) {}

  template <class Value>
  Split split(Value&& value) const {
    Split result;
    for (const RowList& bin : bins_) {
      double sum = 0;
      for (const std::uint32_t row : bin) sum += weight(row) * value(row);
      const double mean = result.means.emplace_back(sum / total(bin));
      for (const std::uint32_t row : bin)
        result.within.push_back(std::sqrt(weight(row)) * (value(row) - mean));
    }
    return result;
  }

  // By Gram and Schmidt. A covariate that adds nothing within the bins is passed over.
  void hold_fixed(Split covariate) {
    constexpr double kNothingLeft = 1e-10;
    double sum = 0;
    double all = 0;
    for (std::size_t k = 0; k < bins_.size(); ++k) {
      sum += total(bins_[k]) * covariate.means[k];
      all += total(bins_[k]);
    }
    double before = inner(covariate, covariate);
    for (double& mean : covariate.means) {
      before += kNothingLeft * all * mean * mean;  // rounding may be all that is within the bins
      mean -= sum / all;
    }
    adjust(covariate);
    const double squares = inner(covariate, covariate);
    if (squares > kNothingLeft * before) covariates_.emplace_back(std::move(covariate), squares);
  }

  void adjust(Split& column) const {
    for (const auto& [covariate, squares] : covariates_) {
      const double slope = inner(column, covariate) / squares;
      for (std::size_t k = 0; k < bins_.size(); ++k) column.means[k] -= slope * covariate.means[k];
      for (std::size_t i = 0; i < column.within.size(); ++i)
        column.within[i] -= slope * covariate.within[i];
    }
  }

  // Of an adjusted column without weights: from each bin's own spread, and that of the slopes.
  std::vector<double> standard_errors(const Split& column) const {
    const auto rows = static_cast<double>(column.within.size());
    const double free = rows - static_cast<double>(bins_.size() + covariates_.size());
    std::vector<double> errors;
    auto next = column.within.begin();
    for (std::size_t k = 0; k < bins_.size(); ++k) {
      const auto first = std::exchange(next, next + std::ssize(bins_[k]));
      const double size = total(bins_[k]);
      double variance = std::inner_product(first, next, first, 0.0) * rows / free / (size * size);
      for (const auto& [covariate, squares] : covariates_)
        variance += inner(column, column) / free * std::pow(covariate.means[k], 2) / squares;
      errors.push_back(std::sqrt(variance));
    }
    return errors;
  }

 private:
  static double inner(const Split& a, const Split& b) {
    return sum_of_products(a.within, b.within);
  }
  double weight(std::uint32_t row) const { return weights_.empty() ? 1 : weights_[row]; }
  double total(const RowList& bin) const {
    if (weights_.empty()) return static_cast<double>(bin.size());
    double sum = 0;
    for (const std::uint32_t row : bin) sum += weights_[row];
    return sum;
  }

  const std::vector<RowList>& bins_;
  const std::vector<double>& weights_;
  std::vector<std::pair<Split, double>> covariates_;  // with their sums of squares
};

class RelationFinder {
 public:
  RelationFinder(const Dataset& data, const Learned& learned)
      : data_(data), learned_(learned), is_wild_(data.rows) {
    std::vector<std::uint32_t> wild = learned.report.wild_rows;
    std::ranges::sort(wild);
    const RowList& source = data.row_facts.source;
    for (std::uint32_t row = 0; row < data.rows; ++row)
      is_wild_[row] = std::ranges::binary_search(wild, source.empty() ? row : source[row]);
  }

  Relation of(const Edge& edge) const {
    Relation relation{edge.from, edge.to, held_fixed(learned_.diagram.graph, edge)};
    // Means along an axis are easier to read than several shares.
    if (edge.ends.near == edge.ends.far && has_labels(edge.to) && !has_labels(edge.from))
      std::swap(relation.x, relation.y);
    const std::size_t regimes = data_.row_facts.regimes.size();
    std::size_t covariates = regimes;
    for (const Node v : relation.given)
      covariates += has_labels(v) ? data_.columns[v].levels.size() : 1;
    const NodeSet pair = to_set({edge.from, edge.to});
    std::vector<RowList> bins = bin(usable_rows(unite(pair, relation.given)), relation);
    const bool adjusts = covariates <= kMostCovariates && bins.size() > 1 &&
                         joined(bins).size() >= kRowsForACovariate * covariates;
    relation.is_within_regimes = adjusts && regimes > 1;
    if (!adjusts) {
      relation.given.clear();
      bins = bin(usable_rows(pair), relation);
    }
    if (bins.size() > 1) add_means(bins, relation);
    return relation;
  }

 private:
  static RowList joined(const std::vector<RowList>& bins) {
    RowList rows;
    for (const RowList& bin : bins) rows.insert(rows.end(), bin.begin(), bin.end());
    return rows;
  }

  // Whether it has more than two categories, and no order.
  bool has_labels(Node v) const {
    const std::vector<Treatment>& treatments = learned_.report.columns;
    const Column& column = data_.columns[v];
    return column.is_categorical() && column.levels.size() > 2 &&
           (column.kind == ColumnKind::label ||
            (column.kind == ColumnKind::numbered && !treatments.empty() &&
             treatments[v] == Treatment::labels));
  }

  RowList usable_rows(const NodeSet& nodes) const {
    RowList rows = shared_rows(data_, nodes);
    std::erase_if(rows, [&](std::uint32_t row) { return is_wild_[row]; });
    if (rows.size() <= kMostPlottedRows) return rows;
    RowList some;
    for (std::size_t i = 0; i < kMostPlottedRows; ++i)
      some.push_back(rows[i * rows.size() / kMostPlottedRows]);
    return some;
  }

  // Sets the relation's bins, but for the means of x.
  std::vector<RowList> bin(const RowList& rows, Relation& relation) const {
    const Column& column = data_.columns[relation.x];
    relation.x_is_categorical = column.is_categorical();
    relation.bins.clear();
    std::vector<RowList> bins;
    if (column.is_categorical()) {
      for (auto& [level, own] : frequent_levels(column.codes, rows, kMostBins)) {
        relation.bins.push_back({.rows = own.size(), .level = column.levels[level]});
        bins.push_back(std::move(own));
      }
    } else {
      bins = quantile_bins(column.values, rows);
      for (const RowList& own : bins) relation.bins.push_back({own.size()});
    }
    return bins;
  }

  // A number, or an ordered category as its number or else its position.
  BinnedColumns::Split numbers(const BinnedColumns& columns, Node v, bool& by_position) const {
    const Column& column = data_.columns[v];
    if (!column.is_categorical())
      return columns.split([&](std::uint32_t row) { return column.values[row]; });
    std::vector<double> values;
    for (const std::string& level : column.levels)
      values.push_back(parse_number(level).value_or(NAN));
    by_position = !std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
    if (by_position) std::iota(values.begin(), values.end(), 1.0);
    return columns.split([&](std::uint32_t row) { return values[column.codes[row]]; });
  }

  static BinnedColumns::Split indicator(const BinnedColumns& columns,
                                        const std::vector<Level>& codes, std::size_t level) {
    return columns.split([&](std::uint32_t row) { return codes[row] == level ? 1.0 : 0.0; });
  }

  void add_covariates(Relation& relation, BinnedColumns& columns) const {
    bool by_position = false;
    if (!relation.x_is_categorical) {
      // Its spread within the bins would otherwise be put down to the covariates.
      BinnedColumns::Split x = numbers(columns, relation.x, by_position);
      for (std::size_t k = 0; k < x.means.size(); ++k)
        relation.bins[k].mean = std::exchange(x.means[k], 0);
      columns.hold_fixed(std::move(x));
    }
    for (const Node v : relation.given) {
      const Column& column = data_.columns[v];
      if (!has_labels(v)) columns.hold_fixed(numbers(columns, v, by_position));
      for (std::size_t level = 1; has_labels(v) && level < column.levels.size(); ++level)
        columns.hold_fixed(indicator(columns, column.codes, level));
    }
    const RowFacts& facts = data_.row_facts;
    for (std::size_t regime = 1; relation.is_within_regimes && regime < facts.regimes.size();
         ++regime)
      columns.hold_fixed(indicator(columns, facts.regime, regime));
  }

  void add_means(const std::vector<RowList>& bins, Relation& relation) const {
    const RowFacts& facts = data_.row_facts;
    BinnedColumns columns(bins, facts.weight);
    add_covariates(relation, columns);
    const auto add = [&](BinnedColumns::Split column, std::optional<std::string> level) {
      columns.adjust(column);
      Relation::Series series{std::move(level), column.means};
      if (facts.weight.empty() && facts.group.empty() && !facts.is_serial)
        series.errors = columns.standard_errors(column);
      for (double& mean : series.means) mean = series.level ? std::clamp(mean, 0.0, 1.0) : mean;
      relation.series.push_back(std::move(series));
    };
    const Column& y = data_.columns[relation.y];
    const bool is_binary = y.is_categorical() && y.levels.size() == 2;
    if (!is_binary && !has_labels(relation.y))
      return add(numbers(columns, relation.y, relation.y_is_position), {});
    std::map<Level, RowList> levels = frequent_levels(y.codes, joined(bins), kMostSeries);
    // One share of two tells the other.
    if (is_binary && levels.size() < 2) return;
    if (is_binary) levels.erase(levels.begin());
    for (const auto& entry : levels)
      add(indicator(columns, y.codes, entry.first), y.levels[entry.first]);
  }

  const Dataset& data_;
  const Learned& learned_;
  std::vector<bool> is_wild_;
};

}  // namespace

std::vector<Relation> relations(const Dataset& data, const Learned& learned,
                                const Context& context) {
  const std::vector<Edge> edges = learned.time.distinct_edges(learned.diagram.graph);
  if (data.columns.empty() || edges.size() > kMostPlottedEdges) return {};
  const RelationFinder finder(data, learned);
  std::vector<Relation> found(edges.size());
  context.parallel_for(edges.size(), [&](std::size_t i, int) { found[i] = finder.of(edges[i]); });
  std::erase_if(found, [](const Relation& relation) { return relation.series.empty(); });
  return found;
}

}  // namespace sepset
