#include "sepset/stats/additive/level_orders.hpp"

#include <cmath>

#include <map>
#include <numbers>

#include "sepset/data/transform.hpp"
#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/common/contingency.hpp"

namespace sepset {
namespace {

constexpr std::size_t kJudgedRows = 4000;
constexpr Node kMostPartnersTried = 300;
constexpr std::size_t kMostPartnerLevels = 12;
constexpr int kBins = 5;
// The share of the dependence that the model may miss in one column, and in the whole table.
constexpr double kMostMissedOfAColumn = 0.35;
constexpr double kMostMissedOfTheTable = 0.15;
// The same in the items of a scale together. An arbitrary order of four levels misses two thirds.
constexpr double kMostMissedOfAScale = 0.55;
constexpr std::size_t kFewestItems = 4;
constexpr std::size_t kFewestItemLevels = 4;

Dataset coarse_sample(const Dataset& data) {
  const Rows rows = sample_rows(data, kJudgedRows);
  Dataset coarse{data.names, data.file_order, rows.size(), {}, {}};
  for (const Column& column : data.columns) {
    Column& part = coarse.columns.emplace_back();
    part.kind = ColumnKind::label;
    part.levels.resize(column.is_categorical() ? column.levels.size() : kBins);
    if (column.is_categorical()) {
      for (const std::uint32_t r : rows) part.codes.push_back(column.codes[r]);
    } else {
      Values scores = gather(column.values, rows);
      to_normal_scores(scores);
      for (const double z : scores)
        part.codes.push_back(std::isnan(z) ? kBins : (z > -1) + (z > -0.3) + (z > 0.3) + (z > 1));
    }
    part.missing = std::ranges::count(part.codes, part.levels.size());
  }
  return coarse;
}

// Deviances less their degrees of freedom.
struct Misfit {
  double of_independence = 0;
  double of_order = 0;
  double df = 0;

  void add(const Misfit& other) {
    of_independence += other.of_independence;
    of_order += other.of_order;
    df += other.df;
  }

  bool is_within(double share) const {
    return of_order < 3 * std::sqrt(2 * df) + 1 || of_order < share * of_independence;
  }
};

// Counts of a column's levels in each cell of two partners.
class PartnerTable {
 public:
  PartnerTable(const Column& own, const Column& a, const Column* b)
      : levels_(own.levels.size()),
        height_(a.levels.size()),
        width_(b != nullptr ? b->levels.size() : 1),
        counts_(height_ * width_ * levels_),
        totals_(height_ * width_),
        margin_(levels_) {
    for (std::size_t r = 0; r < own.codes.size(); ++r) {
      const std::size_t j = b != nullptr ? b->codes[r] : 0;
      if (own.codes[r] == levels_ || a.codes[r] == height_ || j == width_) continue;
      const std::size_t cell = a.codes[r] * width_ + j;
      ++counts_[cell * levels_ + own.codes[r]];
      ++totals_[cell];
      ++margin_[own.codes[r]];
      ++rows_;
    }
  }

  Misfit misfit() const {
    Values cuts{-INFINITY};
    Values scores(levels_);
    double reliability = 0;
    double below = 0;
    for (std::size_t k = 0; k < levels_; ++k) {
      below += margin_[k];
      cuts.push_back(below == 0 ? -INFINITY
                                : (below < rows_ ? normal_quantile(below / rows_) : INFINITY));
      if (margin_[k] == 0) continue;
      scores[k] = (normal_density(cuts[k]) - normal_density(cuts[k + 1])) * rows_ / margin_[k];
      reliability += scores[k] * scores[k] * margin_[k] / rows_;
    }
    if (reliability < 1e-9) return {};
    const Values means = additive_means(scores);
    double explained = 0;
    for (std::size_t c = 0; c < means.size(); ++c)
      explained += totals_[c] / rows_ * std::pow(means[c] / reliability, 2);
    const double spread = std::sqrt(2 * std::max(1 - explained, 0.05));
    Misfit misfit;
    for (std::size_t c = 0; c < means.size(); ++c) {
      const auto chance_above = [&](double cut) {
        return std::erfc((cut - means[c] / reliability) / spread) / 2;
      };
      for (std::size_t k = 0; k < levels_; ++k) {
        const double count = counts_[c * levels_ + k];
        if (count == 0) continue;
        const double chance = std::max(chance_above(cuts[k]) - chance_above(cuts[k + 1]), 1e-3);
        misfit.of_order += 2 * count * std::log(count / totals_[c] / chance);
        misfit.of_independence += 2 * count * std::log(count / totals_[c] * rows_ / margin_[k]);
        misfit.df += count < totals_[c] || totals_[c] == 1 ? 1 : 0;
      }
    }
    // In a sparse table, a deviance runs at up to 1.2 for each cell that is not empty.
    misfit.of_order -= 1.1 * misfit.df;
    misfit.of_independence -= 1.1 * misfit.df;
    return misfit;
  }

 private:
  // The mean score of each cell, as a row's effect plus a column's, by backfitting.
  Values additive_means(const Values& scores) const {
    constexpr int kSweeps = 10;
    Values means(totals_.size());
    for (int sweep = 0; sweep < 2 * kSweeps; ++sweep) {
      const auto group = [&](std::size_t c) { return sweep % 2 == 0 ? c / width_ : c % width_; };
      Values rests(std::max(height_, width_));
      Values rows = rests;
      for (std::size_t c = 0; c < means.size(); ++c) {
        rests[group(c)] +=
            sum_of_products(scores, std::span(counts_).subspan(c * levels_, levels_)) -
            means[c] * totals_[c];
        rows[group(c)] += totals_[c];
      }
      for (std::size_t c = 0; c < means.size(); ++c)
        means[c] += rests[group(c)] / std::max(rows[group(c)], 1.0);
    }
    return means;
  }

  std::size_t levels_;
  std::size_t height_;
  std::size_t width_;
  Values counts_;
  Values totals_;
  Values margin_;
  double rows_ = 0;
};

// Pearson's statistic over its degrees of freedom, in standard deviations.
double dependence_in(const ContingencyTable& table, std::size_t x_levels, std::size_t y_levels) {
  double result = 0;
  table.for_each_stratum([&](std::span<const ContingencyTable::Cell> cells) {
    Values xs(x_levels);
    Values ys(y_levels);
    double rows = 0;
    for (const auto& cell : cells) {
      xs[cell.x] += cell.count;
      ys[cell.y] += cell.count;
      rows += cell.count;
    }
    double sum = -1;
    for (const auto& cell : cells) sum += 1.0 * cell.count * cell.count / xs[cell.x] / ys[cell.y];
    const auto df = static_cast<double>((x_levels - 1) * (y_levels - 1));
    result = static_cast<float>((rows * sum - df) / std::sqrt(2 * df));
  });
  return result;
}

Misfit misfit_of(const Dataset& coarse, const Tabulator& tabulator, Node v) {
  const Node first =
      std::clamp(v - kMostPartnersTried / 2, 0, std::max(coarse.size() - kMostPartnersTried, 0));
  NodeSet others;
  for (Node u = first; u < std::min(first + kMostPartnersTried, coarse.size()); ++u) {
    if (u != v && tabulator.levels(u) > 1 && tabulator.levels(u) <= kMostPartnerLevels)
      others.push_back(u);
  }
  if (others.empty()) return {};
  std::vector<std::pair<double, Node>> ranked;
  tabulator.cross(v, {}, others, [&](std::size_t i, const ContingencyTable& table) {
    ranked.emplace_back(dependence_in(table, tabulator.levels(v), tabulator.levels(others[i])),
                        others[i]);
  });
  std::ranges::sort(ranked, std::greater());
  const Column* second = ranked.size() > 1 ? &coarse.columns[ranked[1].second] : nullptr;
  return PartnerTable(coarse.columns[v], coarse.columns[ranked[0].second], second).misfit();
}

// Some people favour the extreme answers, so each item of a scale misses its order a little. They
// are named alike, as STR1 to STR21, and stand or fall together. A stem that all columns share
// tells nothing.
void order_scales(const Dataset& data, Nodes numbered, std::span<const Misfit> misfits,
                  std::vector<bool>& ordered) {
  const auto stem_of = [&](Node v) {
    const std::string_view name = data.names[v];
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  std::map<std::string_view, std::pair<NodeSet, Misfit>> scales;
  for (std::size_t i = 0; i < numbered.size(); ++i) {
    if (data.columns[numbered[i]].levels.size() < kFewestItemLevels) continue;
    auto& [items, misfit] = scales[stem_of(numbered[i])];
    items.push_back(numbered[i]);
    misfit.add(misfits[i]);
  }
  if (std::ranges::all_of(data.file_order, [&](Node v) { return stem_of(v) == stem_of(0); }))
    return;
  for (const auto& [stem, scale] : scales) {
    if (scale.first.size() < kFewestItems || !scale.second.is_within(kMostMissedOfAScale)) continue;
    for (const Node v : scale.first) ordered[v] = true;
  }
}

}  // namespace

LevelOrders judge_level_orders(const Dataset& data, const Context& context) {
  LevelOrders orders{std::vector<bool>(data.size())};
  NodeSet numbered;
  std::size_t labels = 0;
  for (Node v = 0; v < data.size(); ++v) {
    const Column& column = data.columns[v];
    if (column.levels.size() < 3) continue;
    if (column.kind == ColumnKind::ordered) orders.prevail = orders.ordered[v] = true;
    if (column.kind == ColumnKind::numbered) numbered.push_back(v);
    if (column.kind == ColumnKind::label) ++labels;
  }
  if (numbered.empty()) return orders;
  const Dataset coarse = coarse_sample(data);
  const Tabulator tabulator(coarse, context);
  std::vector<Misfit> misfits(numbered.size());
  context.parallel_for(numbered.size(), [&](std::size_t i, int) {
    misfits[i] = misfit_of(coarse, tabulator, numbered[i]);
  });
  Misfit all;
  for (std::size_t i = 0; i < numbered.size(); ++i) {
    orders.ordered[numbered[i]] = misfits[i].is_within(kMostMissedOfAColumn);
    all.add(misfits[i]);
  }
  order_scales(data, numbered, misfits, orders.ordered);
  orders.prevail =
      orders.prevail || (numbered.size() >= labels && all.is_within(kMostMissedOfTheTable));
  return orders;
}

}  // namespace sepset
