#include "sepset/stats/fit/district_fit.hpp"

#include <cmath>

#include "sepset/stats/common/stiff_solver.hpp"
#include "sepset/stats/fit/kernel_polynomials.hpp"

namespace sepset {
namespace {

constexpr double kLastPseudoCount = 1e-10;  // as a share of the rows
constexpr double kPseudoCountRatio = 20;    // from one stage to the next
constexpr double kMostCellShrinkage = 50;   // in one step
constexpr double kMostDualDrift = 100;      // the ratio of a dual weight to the cell's own
constexpr int kMostStageSteps = 200;
constexpr int kMostRestartSteps = 200;        // in all its stages
constexpr double kDistrictRestartWork = 1e7;  // starts, times the work of an iteration
constexpr double kMostDistrictRestarts = 10;

double weighted_logs(const std::vector<double>& weights, const std::vector<double>& kernel) {
  double sum = 0;
  for (std::size_t cell = 0; cell < kernel.size(); ++cell) {
    if (weights[cell] == 0) continue;
    if (!(kernel[cell] > 0)) return -std::numeric_limits<double>::infinity();
    sum += weights[cell] * std::log(kernel[cell]);
  }
  return sum;
}

DistrictFit relative_frequencies(const std::vector<double>& counts, std::size_t width) {
  std::vector<double> kernel(counts.size());
  for (std::size_t first = 0; first < counts.size(); first += width) {
    const double total = std::accumulate(&counts[first], &counts[first] + width, 0.0);
    for (std::size_t cell = first; cell < first + width; ++cell)
      kernel[cell] = total > 0 ? counts[cell] / total : 1 / static_cast<double>(width);
  }
  const double log_likelihood = weighted_logs(counts, kernel);
  return {std::move(kernel), log_likelihood};
}

class BarrierAscent {
 public:
  BarrierAscent(const KernelPolynomials& polynomials, const std::vector<double>& counts,
                const Context& context)
      : polynomials_(polynomials),
        counts_(counts),
        context_(context),
        rows_(std::accumulate(counts.begin(), counts.end(), 0.0)),
        mean_count_(rows_ / static_cast<double>(counts.size())) {}

  DistrictFit from_uniform() {
    reset(std::numeric_limits<int>::max());
    return follow_path(mean_count_);
  }

  // Starts at the fit of a table whose counts are distorted at random.
  DistrictFit from_random(Random& random) {
    reset(kMostRestartSteps);
    std::vector<double> weights = counts_;
    for (double& weight : weights)
      weight = weight * std::exp(2 * random.normal() - 2) + mean_count_ / 4;
    climb(weights, mean_count_);
    return follow_path(mean_count_ / kPseudoCountRatio);
  }

 private:
  void reset(int steps) {
    steps_left_ = steps;
    parameters_ = polynomials_.uniform();
    kernel_ = polynomials_.evaluate(parameters_);
    duals_.clear();
  }

  std::vector<double> with_pseudo_count(double pseudo_count) const {
    std::vector<double> weights = counts_;
    for (double& weight : weights) weight += pseudo_count;
    return weights;
  }

  DistrictFit follow_path(double pseudo_count) {
    const double last = kLastPseudoCount * rows_;
    const bool has_empty_cells = std::ranges::count(counts_, 0.0) > 0;
    while (pseudo_count > last) {
      climb(with_pseudo_count(pseudo_count), pseudo_count);
      pseudo_count = has_empty_cells ? pseudo_count / kPseudoCountRatio : last;
    }
    const bool converged = climb(with_pseudo_count(last), last);
    return {kernel_, weighted_logs(counts_, kernel_), converged};
  }

  // Returns whether a step came to promise less than the tolerance. The first step has the duals of
  // the stage before, and so follows the tangent of the path of maxima.
  bool climb(const std::vector<double>& weights, double tolerance) {
    if (duals_.empty()) duals_ = weights;
    for (int iteration = 0; iteration < kMostStageSteps && steps_left_ > 0; ++iteration) {
      --steps_left_;
      context_.throw_if_stopped();
      const std::vector<double> gradient = polynomials_.gradient(parameters_, kernel_, weights);
      const StiffSolver solve = factor_curvature();
      if (!solve) return false;
      std::vector<double> step = gradient;
      solve(step.data());
      const double promise = dot(step.data(), gradient.data(), gradient.size());
      const bool moved = move(weights, step, turn_of(step, solve), promise);
      if (iteration == 0) continue;
      if (promise < tolerance) return true;
      if (!moved) return promise < 1000 * tolerance;  // rounding hides the rest
    }
    return false;
  }

  StiffSolver factor_curvature() {
    for (const double bending : {1.0, 0.25}) {
      polynomials_.curvature(parameters_, kernel_, duals_, bending, curvature_);
      if (StiffSolver solve = factor_stiff(curvature_, Definite::perhaps)) return solve;
    }
    polynomials_.curvature(parameters_, kernel_, duals_, 0, curvature_);
    return factor_stiff(curvature_, Definite::surely);
  }

  // The second-order term of a path along which the kernel changes as nearly linearly as it can.
  // The boundary is curved, and straight steps would stall against it.
  std::vector<double> turn_of(const std::vector<double>& step, const StiffSolver& solve) const {
    constexpr double kProbe = 0.25;
    const auto kernel_at = [&](double length) {
      std::vector<double> trial = parameters_;
      for (std::size_t i = 0; i < trial.size(); ++i) trial[i] += length * step[i];
      return polynomials_.evaluate(trial);
    };
    const std::vector<double> ahead = kernel_at(kProbe);
    const std::vector<double> behind = kernel_at(-kProbe);
    std::vector<double> pull(kernel_.size());
    for (std::size_t cell = 0; cell < pull.size(); ++cell) {
      const double bend = (ahead[cell] + behind[cell]) / 2 - kernel_[cell];
      pull[cell] = -duals_[cell] * bend / (kProbe * kProbe * kernel_[cell]);
    }
    std::vector<double> turn = polynomials_.gradient(parameters_, kernel_, pull);
    solve(turn.data());
    return turn;
  }

  // Halves the step until it keeps a share of its promise, and its distance from the boundary.
  bool move(const std::vector<double>& weights, const std::vector<double>& step,
            const std::vector<double>& turn, double promise) {
    const double current = weighted_logs(weights, kernel_);
    const auto is_clear = [](double next, double now) { return next * kMostCellShrinkage > now; };
    std::vector<double> trial(parameters_.size());
    for (int halvings = 0; halvings < 30; ++halvings) {
      const double length = std::ldexp(1.0, -halvings);
      for (std::size_t i = 0; i < trial.size(); ++i)
        trial[i] = parameters_[i] + length * (step[i] + length * turn[i]);
      if (!(std::ranges::min(trial) > 0)) continue;
      std::vector<double> kernel = polynomials_.evaluate(trial);
      if (!std::ranges::equal(kernel, kernel_, is_clear) ||
          weighted_logs(weights, kernel) <= current + 0.1 * length * promise)
        continue;
      update_duals(weights, kernel, length);
      parameters_ = std::move(trial);
      kernel_ = std::move(kernel);
      return true;
    }
    duals_ = weights;
    return false;
  }

  // A dual weight is the cell's multiplier times its probability. The multiplier takes the whole
  // Newton step towards multiplier * probability = weight, however short the parameters' step was.
  void update_duals(const std::vector<double>& weights, const std::vector<double>& next,
                    double length) {
    for (std::size_t cell = 0; cell < next.size(); ++cell) {
      const double ratio = next[cell] / kernel_[cell];
      const double stepped = weights[cell] - duals_[cell] * (ratio - 1) / length;
      duals_[cell] = std::clamp(ratio * std::max(stepped, duals_[cell] / 10),
                                weights[cell] / kMostDualDrift, weights[cell] * kMostDualDrift);
    }
  }

  const KernelPolynomials& polynomials_;
  const std::vector<double>& counts_;
  const Context& context_;
  double rows_;
  double mean_count_;
  int steps_left_ = 0;
  std::vector<double> parameters_;
  std::vector<double> kernel_;
  std::vector<double> duals_;  // the weights of the cells in the curvature
  Matrix curvature_;
};

}  // namespace

DistrictFit fit_district(const District& district, const LevelCounts& levels,
                         const std::vector<double>& counts, Random random, const Context& context) {
  const std::size_t width = district.layout(levels).width();
  if (district.parameters == counts.size() / width * (width - 1))
    return relative_frequencies(counts, width);

  const KernelPolynomials polynomials(district, levels);
  BarrierAscent ascent(polynomials, counts, context);
  DistrictFit best = ascent.from_uniform();
  const double work = 40 * static_cast<double>(polynomials.terms()) +
                      std::pow(static_cast<double>(district.parameters), 3) / 50;
  const auto restarts =
      static_cast<int>(std::min(kDistrictRestartWork / work, kMostDistrictRestarts));
  for (int restart = 0; restart < restarts; ++restart) {
    DistrictFit other = ascent.from_random(random);
    const double margin = best.converged ? kLastPseudoCount * std::abs(best.log_likelihood) : 0;
    if (other.log_likelihood > best.log_likelihood + margin) best = std::move(other);
  }
  return best;
}

}  // namespace sepset
