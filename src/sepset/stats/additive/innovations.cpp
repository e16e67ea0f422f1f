#include "sepset/stats/additive/innovations.hpp"

#include <cmath>

#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

constexpr double kFading = 0.85;

enum class Motion : std::uint8_t { by_design, one_way, both_ways };

// A counter or a batch's label is no noise that lingers, and its past would explain it away.
Motion motion_of(const Values& column, const Rows& following) {
  constexpr double kRarely = 0.03;
  constexpr double kRounding = 1e-3;
  const double first = column[following[0]] - column[following[0] - 1];
  double rises = 0;
  double falls = 0;
  bool is_steady = true;
  for (const std::uint32_t r : following) {
    const double step = column[r] - column[r - 1];
    rises += step > 0 ? 1 : 0;
    falls += step < 0 ? 1 : 0;
    is_steady = is_steady && std::abs(step - first) <= kRounding * std::abs(first);
  }
  if (is_steady || rises + falls < kRarely * static_cast<double>(following.size()))
    return Motion::by_design;
  return std::min(rises, falls) == 0 ? Motion::one_way : Motion::both_ways;
}

// Among the first `count` columns. If one variable alone only rises or falls, the table was sorted
// by it. Several are running totals.
std::vector<std::size_t> lingering_columns(const std::vector<Values>& columns, std::size_t count,
                                           std::size_t lines, const Rows& following) {
  std::vector<Motion> motions;
  for (std::size_t c = 0; c < count; ++c) motions.push_back(motion_of(columns[c], following));
  const bool has_totals = std::ranges::count(std::span(motions).first(lines), Motion::one_way) > 1;
  std::vector<std::size_t> lingering;
  for (std::size_t c = 0; c < count; ++c) {
    if (motions[c] == Motion::both_ways || (has_totals && motions[c] == Motion::one_way))
      lingering.push_back(c);
  }
  return lingering;
}

Values centred(Values values) {
  const double mean = shape_of(values).mean;
  for (double& value : values) value -= mean;
  return values;
}

// With a fading of 0, the row before.
Values past_of(const Values& column, double fading, const RowFacts& facts, const Rows& following) {
  Values means(column.size());
  for (std::size_t r = 0; r + 1 < column.size(); ++r)
    means[r + 1] = facts.follows(r) ? std::lerp(column[r], means[r], fading) : column[r];
  return centred(gather(means, following));
}

double mean_log_variance(std::span<const Values> columns) {
  double sum = 0;
  for (const Values& column : columns) sum += std::log(sum_of_products(column, column) + 1);
  return sum / static_cast<double>(columns.size());
}

}  // namespace

void regress_on(const std::vector<Values>& regressors, std::vector<Values>& responses,
                const Context& context) {
  const auto rows = static_cast<double>(responses[0].size());
  Matrix gram(regressors.size(), regressors.size());
  for_each_product_row(regressors, regressors, context,
                       [&](std::size_t i, std::span<const double> products) {
                         for (std::size_t j = 0; j < products.size(); ++j)
                           gram[i][j] = products[j] / rows;
                       });
  Cholesky factor;
  factor.factor(gram);
  for_each_product_row(responses, regressors, context,
                       [&](std::size_t c, std::span<const double> products) {
                         Values slopes(products.begin(), products.end());
                         factor.solve(slopes.data());
                         for (std::size_t j = 0; j < slopes.size(); ++j)
                           add_multiple(responses[c], -slopes[j] / rows, regressors[j]);
                       });
}

std::size_t take_innovations(std::vector<Values>& columns, std::size_t lines, const RowFacts& facts,
                             const Rows& following, const Context& context) {
  const std::size_t room = room_for_regressors(following.size());
  const std::vector<std::size_t> lingering =
      lingering_columns(columns, columns.size() <= room ? columns.size() : lines, lines, following);
  std::vector<Values> past;
  past.reserve(2 * lingering.size());
  for (const std::size_t c : lingering) past.push_back(past_of(columns[c], 0, facts, following));
  std::vector<Values> rests;
  rests.reserve(columns.size());
  for (const Values& column : columns) rests.push_back(centred(gather(column, following)));

  if (past.size() > room) {
    double slope = 0;
    for (std::size_t i = 0; i < past.size(); ++i)
      slope += sum_of_products(rests[lingering[i]], past[i]) / sum_of_products(past[i], past[i]);
    slope /= static_cast<double>(past.size());
    for (std::size_t c = 0; c < columns.size(); ++c)
      add_multiple(rests[c], -slope, past_of(columns[c], 0, facts, following));
    columns = std::move(rests);
    return 0;
  }
  regress_on(past, rests, context);
  std::size_t used = past.size();
  if (2 * used <= room) {
    for (const std::size_t c : lingering)
      past.push_back(past_of(columns[c], kFading, facts, following));
    std::vector<Values> further = rests;
    regress_on(past, further, context);
    // It must gain more than its regressors would by chance, by half.
    if (mean_log_variance(std::span(rests).first(lines)) -
            mean_log_variance(std::span(further).first(lines)) >
        1.5 * static_cast<double>(used) / static_cast<double>(following.size() - 2 * used)) {
      rests = std::move(further);
      used = past.size();
    }
  }
  columns = std::move(rests);
  return used;
}

}  // namespace sepset
