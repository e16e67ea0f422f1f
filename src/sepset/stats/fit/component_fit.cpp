#include "sepset/stats/fit/component_fit.hpp"

#include <cmath>
#include <numeric>

namespace sepset {

void ComponentFit::read_structure(const Graph& graph, const FurtherRegressors& further) {
  const std::size_t m = members_.size();
  coefficients_.clear();
  entries_.clear();
  has_line_.assign(m, 0);
  any_line_ = any_spouse_ = false;
  for (std::size_t i = 0; i < m; ++i) entries_.push_back({i, i, false});
  for (std::size_t i = 0; i < m; ++i) {
    for (const auto& [node, ends] : graph.links(members_[i])) {
      if (ends == kBackArrow) {
        coefficients_.push_back({i, node, 0});
        if (further.empty()) continue;
        if (const auto more = further.find({node, members_[i]}); more != further.end()) {
          for (const Node column : more->second) coefficients_.push_back({i, column, 0});
        }
      }
      if (ends == kLine) {
        has_line_[i] = 1;
        entries_[i].in_inverse = any_line_ = true;
      }
      if (ends == kBidirected) any_spouse_ = true;
      if (ends.near != ends.far || node > members_[i]) continue;
      const std::size_t j =
          std::lower_bound(members_.begin(), members_.end(), node) - members_.begin();
      entries_.push_back({i, j, ends == kLine});
    }
  }
}

// Ordinary least squares.
void ComponentFit::regress_each() {
  const Correlations& s = *correlations_;
  step_.resize(coefficients_.size());
  for (std::size_t first = 0, end = 0; first < coefficients_.size(); first = end) {
    const std::size_t child = coefficients_[first].child;
    for (; end < coefficients_.size() && coefficients_[end].child == child; ++end)
      step_[end] = s[coefficients_[end].parent][members_[child]];
    if (end - first == 1) continue;  // its variance is 1
    factor_.factor(end - first, [&](std::size_t a, std::size_t b) {
      return s[coefficients_[first + a].parent][coefficients_[first + b].parent];
    });
    factor_.solve(&step_[first]);
  }
  for (std::size_t a = 0; a < coefficients_.size(); ++a) coefficients_[a].value = step_[a];
  update_residuals();
}

// Generalized least squares, with the current inverse of Cov(e) as the weights.
void ComponentFit::regress() {
  const Correlations& s = *correlations_;
  factor_.factor(coefficients_.size(), [&](std::size_t a, std::size_t b) {
    return weights_[coefficients_[a].child][coefficients_[b].child] *
           s[coefficients_[a].parent][coefficients_[b].parent];
  });
  step_.assign(coefficients_.size(), 0);
  for (std::size_t a = 0; a < coefficients_.size(); ++a) {
    for (std::size_t j = 0; j < members_.size(); ++j) {
      step_[a] += weights_[coefficients_[a].child][j] * s[coefficients_[a].parent][members_[j]];
    }
  }
  factor_.solve(step_.data());
  for (std::size_t a = 0; a < coefficients_.size(); ++a) coefficients_[a].value = step_[a];
  update_residuals();
}

void ComponentFit::update_residuals() {
  const Correlations& s = *correlations_;
  const std::size_t m = members_.size();
  residuals_.zero(m, m);
  // Half of each change, whose mirror image follows.
  for (std::size_t a = 0; a < coefficients_.size(); ++a) {
    const auto [i, parent, value] = coefficients_[a];
    const double* row = s[parent];
    double* sums = residuals_[i];
    for (std::size_t j = 0; j < m; ++j) sums[j] -= value * row[members_[j]];
    sums[i] += value * value / 2 * row[parent];
    for (const Coefficient& other : std::span(coefficients_).first(a))
      sums[other.child] += value * other.value * row[other.parent];
  }
  for (std::size_t i = 0; i < m; ++i) {
    for (std::size_t j = 0; j <= i; ++j)
      residuals_[i][j] = residuals_[j][i] =
          residuals_[i][j] + residuals_[j][i] + s[members_[i]][members_[j]];
  }
}

// Sets Cov(e) and its inverse from the free entries, and returns the discrepancy.
double ComponentFit::evaluate(const std::vector<double>& values) {
  const std::size_t m = members_.size();
  const auto place = [&](Matrix& matrix, bool in_inverse) {
    for (std::size_t k = 0; k < entries_.size(); ++k) {
      const Entry& entry = entries_[k];
      if (entry.in_inverse == in_inverse)
        matrix[entry.i][entry.j] = matrix[entry.j][entry.i] = values[k];
    }
  };
  if (any_line_) {
    weights_.zero(m, m);
    for (std::size_t i = 0; i < m; ++i) weights_[i][i] = 1;
    place(weights_, true);
    factor_.factor(weights_);
    if (!factor_.full_rank()) return INFINITY;
    log_determinant_ = -factor_.log_determinant();
    if (any_spouse_ || !only_starts_) {
      factor_.invert(blocks_);
      omega_ = blocks_;
    }
  } else {
    omega_.zero(m, m);
  }
  if (any_spouse_) {
    place(omega_, false);
    factor_.factor(omega_);
    if (!factor_.full_rank()) return INFINITY;
    factor_.invert(weights_);
    log_determinant_ = factor_.log_determinant();
  }
  return log_determinant_ + dot(weights_[0], residuals_[0], m * m) - static_cast<double>(m);
}

// Starts from the estimate that is exact for a tree of lines, with the residual covariances at the
// `<->` edges, and moves towards independent errors until Cov(e) is positive definite.
bool ComponentFit::start() {
  const Matrix& r = residuals_;
  for (const double share : {1.0, 0.7, 0.4, 0.0}) {
    values_.assign(entries_.size(), 0);
    for (std::size_t k = 0; k < entries_.size(); ++k) {
      const auto [i, j, in_inverse] = entries_[k];
      const double covariance = share * r[i][j];
      if (i == j) {
        values_[k] = in_inverse ? 1 / r[i][i] : r[i][i];
      } else if (in_inverse) {
        const double determinant = r[i][i] * r[j][j] - covariance * covariance;
        values_[k] = -covariance / determinant;
        values_[i] += r[j][j] / determinant - 1 / r[i][i];
        values_[j] += r[i][i] / determinant - 1 / r[j][j];
      } else {
        values_[k] = covariance;
      }
    }
    discrepancy_ = evaluate(values_);
    if (std::isfinite(discrepancy_)) return true;
  }
  return false;
}

// Each entry's derivative of Cov(e) is a multiple of u v' + v u', where u and v are unit vectors,
// or for an entry of an inverse, columns of its block. With W the inverse of Cov(e), the gradient
// and the information then follow from the products u' W v and u' W R W v. Leaves the direction in
// step_, and returns the fall in discrepancy that it promises.
double ComponentFit::scoring_step() {
  const std::size_t m = members_.size();
  const std::size_t vectors = any_line_ ? 2 * m : m;
  const auto used = [&](std::size_t u) {
    return u < m ? any_spouse_ : static_cast<bool>(has_line_[u - m]);
  };
  weighted_.zero(vectors, m);
  gram_.zero(vectors, vectors);
  work_.zero(vectors, m);
  for (std::size_t u = 0; u < vectors; ++u) {
    if (!used(u)) continue;
    for (std::size_t k = 0; k < m; ++k) {
      weighted_[u][k] = u < m ? weights_[u][k] : dot(weights_[k], blocks_[u - m], m);
    }
    for (std::size_t k = 0; k < m; ++k) work_[u][k] = dot(residuals_[k], weighted_[u], m);
    for (std::size_t v = 0; v <= u; ++v) {
      if (!used(v)) continue;
      gram_[u][v] = gram_[v][u] = v < m ? weighted_[u][v] : dot(weighted_[u], blocks_[v - m], m);
    }
  }
  const auto vectors_of = [&](std::size_t k) {
    const std::size_t shift = entries_[k].in_inverse ? m : 0;
    return std::pair{entries_[k].i + shift, entries_[k].j + shift};
  };
  step_.resize(entries_.size());
  for (std::size_t k = 0; k < entries_.size(); ++k) {
    const auto [u, v] = vectors_of(k);
    step_[k] = dot(work_[u], weighted_[v], m) - gram_[u][v];
  }
  factor_.factor(entries_.size(), [&](std::size_t a, std::size_t b) {
    const auto [u, v] = vectors_of(a);
    const auto [x, y] = vectors_of(b);
    return gram_[u][x] * gram_[v][y] + gram_[u][y] * gram_[v][x];
  });
  trial_ = step_;
  factor_.solve(step_.data());
  const double promise = dot(trial_.data(), step_.data(), step_.size());
  for (std::size_t k = 0; k < entries_.size(); ++k) {
    step_[k] *= (entries_[k].in_inverse ? -1 : 1) * (k < m ? 2 : 1);
  }
  return promise;
}

// The start is consistent unless the lines have a cycle.
bool ComponentFit::starts_consistently() const {
  if (!any_line_) return true;
  thread_local std::vector<std::size_t> tree;
  tree.resize(members_.size());
  std::iota(tree.begin(), tree.end(), 0);
  for (auto [i, j, in_inverse] : std::span(entries_).subspan(members_.size())) {
    if (!in_inverse) continue;
    while (tree[i] != i) i = tree[i];
    while (tree[j] != j) j = tree[j];
    if (i == j) return false;
    tree[i] = j;
  }
  return true;
}

bool ComponentFit::fit(const Correlations& correlations, const Graph& graph, Nodes members,
                       double tolerance, int iterations, const FurtherRegressors& further) {
  correlations_ = &correlations;
  members_ = members;
  const std::size_t m = members.size();
  read_structure(graph, further);
  only_starts_ = std::isinf(tolerance) && starts_consistently();
  regress_each();
  if (m == 1) {
    omega_ = residuals_;
    discrepancy_ = std::log(std::max(residuals_[0][0], kDetermined));
    return true;
  }
  discrepancy_ = INFINITY;
  for (std::size_t i = 0; i < m; ++i) {
    if (residuals_[i][i] <= kDetermined) return false;
  }
  if (!only_starts_) {
    factor_.factor(residuals_);
    if (!factor_.full_rank()) return false;
  }
  if (!start()) return false;
  // One unit of deviance, where the start will not do.
  return only_starts_ ||
         iterate(std::isinf(tolerance) ? 1.0 / static_cast<double>(correlations.rows) : tolerance,
                 iterations);
}

bool ComponentFit::refit(Random& random, double tolerance, int iterations) {
  for (const auto& [i, j, in_inverse] : entries_) {
    if (i == j) continue;
    residuals_[i][j] = random.uniform(-0.95, 0.95) * std::sqrt(residuals_[i][i] * residuals_[j][j]);
  }
  if (!start()) return false;
  update_residuals();
  discrepancy_ = evaluate(values_);
  return iterate(tolerance, iterations);
}

bool ComponentFit::iterate(double tolerance, int iterations) {
  const std::size_t m = members_.size();
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const double before = discrepancy_;
    if (!coefficients_.empty()) {
      regress();
      discrepancy_ =
          log_determinant_ + dot(weights_[0], residuals_[0], m * m) - static_cast<double>(m);
    }
    if (before - discrepancy_ + scoring_step() < tolerance) return true;
    for (double length = 1;; length /= 2) {
      if (length < 1e-6) length = 0;  // rounding hides any gain, so the last values stand
      for (std::size_t k = 0; k < values_.size(); ++k) trial_[k] = values_[k] + length * step_[k];
      const double reached = evaluate(trial_);
      if (length > 0 && !(reached <= discrepancy_)) continue;
      values_.swap(trial_);
      discrepancy_ = reached;
      break;
    }
    if (before - discrepancy_ < tolerance) return true;
  }
  return false;
}

}  // namespace sepset
