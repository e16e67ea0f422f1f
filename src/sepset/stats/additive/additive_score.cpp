#include "sepset/stats/additive/additive_score.hpp"

#include "sepset/stats/additive/complete_rows.hpp"
#include "sepset/stats/additive/negentropy.hpp"
#include "sepset/stats/common/residuals.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"

namespace sepset {
namespace {

// In units of log(rows), at the usual penalty of 2.
constexpr double kCostOfCurving = 1.5;
constexpr double kCostOfACurveTerm = 0.3;
constexpr double kCostOfAnIndicator = 0.5;
constexpr double kCostOfGuessing = 4;  // a factor, for a table that is all holes
constexpr std::size_t kMostCurvedParents = 16;
constexpr std::size_t kManyParents = 6;

// The z at which a sum with this skewness, and the tail of a Poisson law, has a Gaussian one's
// log-likelihood ratio `cost`: h(skewness * z) = skewness² * cost, for h(t) = (1 + t) ln(1 + t) -
// t.
double bennett_quantile(double cost, double skewness) {
  const double target = skewness * skewness * cost;
  double t = std::sqrt(2 * target) + target / 3;
  for (int step = 0; step < 3; ++step) t -= ((1 + t) * std::log1p(t) - t - target) / std::log1p(t);
  return t / skewness;
}

}  // namespace

AdditiveScore::AdditiveScore(const Design& design, double penalty)
    : design_(design),
      penalty_(penalty),
      rows_(static_cast<double>(design.correlations().rows)),
      edge_cost_(edge_cost(penalty, design.correlations().rows, design.size())),
      log_rows_(std::log(rows_)),
      values_(std::size_t{2048} * design.size()),
      curves_(design.has_curves() ? std::size_t{2048} * design.size() : 0) {}

ScoreTraits AdditiveScore::traits() const {
  if (design_.has_curves()) return {.breadth = 24};
  return {.breadth = 64, .deepest_fall = 3 * edge_cost_};
}

std::vector<Pair> AdditiveScore::unconfirmed(const Graph& dag) const {
  return design_.needs_graph() ? unconfirmed_edges(design_, dag) : std::vector<Pair>();
}

double AdditiveScore::least_cost(Node child, Node parent, std::size_t columns) const {
  const std::size_t width = design_[child].width;
  const std::size_t straight = design_[parent].width;
  const double curve =
      columns == straight
          ? 0
          : kCostOfCurving + kCostOfACurveTerm * static_cast<double>((columns - straight) * width);
  return edge_cost_ + penalty_ / 2 * log_rows_ *
                          (curve + kCostOfAnIndicator * static_cast<double>(straight * width - 1));
}

double AdditiveScore::cost(Node child, Node parent, std::size_t columns) const {
  const Design::Variable& a = design_[child];
  const Design::Variable& b = design_[parent];
  double cost = least_cost(child, parent, columns);
  double rows = rows_ * a.efficiency * b.efficiency / design_.allowance().effects.of(child, parent);
  // Holes in the other parents take some evidence too.
  if (design_.observed_share() < 1)
    rows *= design_.shared_rows(std::array{child, parent}) / static_cast<double>(design_.rows()) *
            std::sqrt(design_.observed_share());
  if (rows < 4) return INFINITY;
  // A curve is partly guessed where its argument is missing, and a wrong guess looks like an edge.
  if (design_.needs_graph()) cost *= 1 + kCostOfGuessing * (1 - design_.observed_share());
  cost *= rows_ / rows * (1 - 3 / rows_) / (1 - 3 / rows);
  const double skewness = std::sqrt(a.response_kurtosis() * b.kurtosis[columns - 1] / rows);
  if (skewness < 0.02 || edge_cost_ == 0) return cost;
  const double z = bennett_quantile(edge_cost_, skewness);
  const double further = (z * z - 2 * edge_cost_) / rows;  // of the squared correlation
  const double unexplained = std::exp(-2 * cost / rows_) - further;
  return unexplained > 0 ? -rows_ / 2 * std::log(unexplained) : INFINITY;
}

std::vector<Node> AdditiveScore::regressors(Nodes parents,
                                            std::span<const std::size_t> terms) const {
  std::vector<Node> columns;
  columns.reserve(std::reduce(terms.begin(), terms.end()));
  for (std::size_t i = 0; i < parents.size(); ++i)
    std::copy_n(design_[parents[i]].columns.begin(), terms[i], std::back_inserter(columns));
  return columns;
}

AdditiveScore::Choice AdditiveScore::choose(Node child, Node parent, const NestedFits& fits,
                                            double least) const {
  const Design::Variable& own = design_[parent];
  Choice best{own.width, least};
  for (std::size_t count = own.width; count <= fits.shares_left.size(); ++count) {
    // Any regressors fit a child as their number nears that of the rows.
    const bool has_room =
        2 * static_cast<double>(fits.others + count + design_[child].width) <= rows_;
    const double left = has_room ? fits.shares_left[count - 1] : 1;
    const double needed = best.gain + least_cost(child, parent, count);
    // This bound on the logarithm rules most of them out.
    if (rows_ / 2 * (1 - left) <= needed * left) continue;
    const double gained = -rows_ / 2 * std::log(left);
    if (gained <= needed) continue;
    const double gain = gained - std::min(cost(child, parent, count), gained + rows_);
    if (gain > best.gain) best = {count, gain};
  }
  return best;
}

// Each parent in turn, first beside all terms of those that have not had their turn.
std::vector<std::size_t> AdditiveScore::terms(Node child, Nodes parents) const {
  std::vector<std::size_t> counts(parents.size());
  std::ranges::transform(parents, counts.begin(), [&](Node v) { return design_[v].width; });
  if (!design_.has_curves()) return counts;
  const std::size_t curving = std::min(parents.size(), kMostCurvedParents);
  const std::uint64_t packed = curves_.get(parent_set_hash(child, parents), [&] {
    std::vector<Node> straight;
    std::vector<std::size_t> places;
    std::vector<Nodes> blocks;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      const std::vector<Node>& columns = design_[parents[i]].columns;
      if (i < curving && columns.size() > counts[i]) {
        places.push_back(i);
        blocks.emplace_back(columns);
      } else {
        std::copy_n(columns.begin(), counts[i], std::back_inserter(straight));
      }
    }
    std::uint64_t bits = 0;
    fit_blocks_in_turn(design_.correlations(), design_[child].response(), straight, blocks,
                       [&](const NestedFits& fits) {
                         const std::size_t i = places[fits.block];
                         const std::size_t count =
                             choose(child, parents[i], fits, -INFINITY).columns;
                         bits |= (count - counts[i]) << 4 * i;
                         return count;
                       });
    return bits;
  });
  for (std::size_t i = 0; i < curving; ++i) counts[i] += packed >> 4 * i & 15;
  return counts;
}

double AdditiveScore::compute(Node child, Nodes parents) const {
  thread_local PartialRegression regression;
  thread_local Matrix covariances;
  thread_local Cholesky factor;
  const std::vector<std::size_t> counts = terms(child, parents);
  const Nodes response = design_[child].response();
  double value = 0;
  for (const int sign : {1, -1}) {
    regression.fit(design_.correlations(),
                   sign > 0 ? std::vector<Node>() : regressors(parents, counts));
    regression.partial(response, covariances);
    for (std::size_t a = 0; a < response.size(); ++a) covariances[a][a] += 10 * kDetermined;
    factor.factor(covariances);
    value += sign * rows_ / 2 * factor.log_determinant();
  }
  for (std::size_t i = 0; i < parents.size(); ++i)
    value -= std::min(cost(child, parents[i], counts[i]), 100 * rows_);
  if (design_.has_curves() && !design_.needs_graph() && design_[child].has_density &&
      design_.sample_roots().empty()) {
    thread_local Values residuals;
    design_.sample_residuals(regression, child, residuals);
    const Rows holes = design_.incomplete_in_sample(Nodes(&child, 1));
    for (const std::uint32_t r : holes) residuals[r] = NAN;
    if (!holes.empty()) std::erase_if(residuals, [](double x) { return std::isnan(x); });
    value +=
        design_.allowance().worth * design_.shared_rows(Nodes(&child, 1)) * negentropy(residuals);
  }
  return value;
}

double AdditiveScore::value(Node child, Nodes parents, Nodes /*present*/) const {
  return values_.get(parent_set_hash(child, parents), [&] { return compute(child, parents); });
}

void AdditiveScore::gains(Node child, Nodes parents, Nodes candidates,
                          std::span<double> gains) const {
  gains_above(-INFINITY, child, parents, candidates, gains);
}

void AdditiveScore::positive_gains(Node child, Nodes parents, Nodes candidates,
                                   std::span<double> gains) const {
  gains_above(-1, child, parents, candidates, gains);
}

// Choosing all terms anew without each parent in turn takes many times as long as one choice. So
// among many parents, only a weak one gets that, and none has a rival.
bool AdditiveScore::rivals(Node child, Nodes parents, Nodes /*candidates*/,
                           std::vector<Rival>& found) const {
  if (!design_.has_curves() || parents.size() < kManyParents) return false;
  const std::vector<std::size_t> counts = terms(child, parents);
  std::vector<Nodes> blocks;
  for (std::size_t i = 0; i < parents.size(); ++i)
    blocks.push_back(Nodes(design_[parents[i]].columns).first(counts[i]));
  const std::size_t first = found.size();
  fit_blocks_in_turn(design_.correlations(), design_[child].response(), {}, blocks,
                     [&](const NestedFits& fits) {
                       const Node parent = parents[fits.block];
                       found.push_back({parent, parent, choose(child, parent, fits, -1).gain});
                       return counts[fits.block];
                     });
  for (Rival& own : std::span(found).subspan(first)) {
    if (own.gain < edge_cost_)
      own.gain = gain(child, without({parents.begin(), parents.end()}, own.node), own.node);
  }
  return true;
}

void AdditiveScore::gains_above(double least, Node child, Nodes parents, Nodes candidates,
                                std::span<double> gains) const {
  const std::vector<Node> given = regressors(parents, terms(child, parents));
  const auto is_one_line = [&](Node v) {
    return design_[child].width == 1 && design_[v].columns.size() == 1;
  };
  // One pass serves all candidates that are a single line.
  if (std::ranges::any_of(candidates, is_one_line)) {
    const Residuals residuals(design_.correlations(), child, given, candidates);
    const double before = residuals.x_variance();
    const bool has_room =
        before > kDetermined && 2 * static_cast<double>(given.size() + 2) <= rows_;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const double gained =
          has_room ? -rows_ / 2 * std::log(residuals.x_variance_given(i) / before) : 0;
      gains[i] = gained - (gained > edge_cost_ && is_one_line(candidates[i])
                               ? std::min(cost(child, candidates[i], 1), gained + rows_)
                               : edge_cost_);
    }
    if (std::ranges::all_of(candidates, is_one_line)) return;
  }
  std::vector<std::size_t> places;
  std::vector<Nodes> blocks;
  places.reserve(candidates.size());
  blocks.reserve(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (is_one_line(candidates[i])) continue;
    places.push_back(i);
    blocks.emplace_back(design_[candidates[i]].columns);
  }
  fit_each_block(design_.correlations(), design_[child].response(), given, blocks,
                 [&](const NestedFits& fits) {
                   const std::size_t i = places[fits.block];
                   gains[i] = choose(child, candidates[i], fits, least).gain;
                 });
}

}  // namespace sepset
