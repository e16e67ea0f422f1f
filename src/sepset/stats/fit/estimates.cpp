#include "sepset/stats/fit/estimates.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

using Dense = Eigen::MatrixXd;
using Index = Eigen::Index;

struct ImpliedMoments {
  Dense effects;     // (k, v): the total effect of k's error on v
  Dense covariance;  // of X
};

ImpliedMoments implied_moments(const Graph& graph, std::span<const FittedComponent> parts) {
  const Index n = graph.size();
  std::vector<std::vector<std::pair<Node, double>>> parents(n);
  ImpliedMoments implied{Dense::Identity(n, n), Dense::Zero(n, n)};
  for (const auto& [members, coefficients, omega] : parts) {
    for (const auto& [child, parent, value] : coefficients) {
      parents[members[child]].emplace_back(parent, value);
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (std::size_t j = 0; j < members.size(); ++j) {
        implied.covariance(members[j], members[i]) = omega[i][j];
      }
    }
  }
  const std::vector<Node> order = topological_order(graph);
  const auto follow_arrows = [&](Dense& matrix) {
    for (const Node v : order) {
      for (const auto& [parent, value] : parents[v]) matrix.col(v) += value * matrix.col(parent);
    }
  };
  follow_arrows(implied.effects);
  follow_arrows(implied.covariance);
  implied.covariance.transposeInPlace();
  follow_arrows(implied.covariance);
  return implied;
}

// The information of one row about one component. Its parameters are the coefficients, and then
// the free entries.
class ComponentInformation {
 public:
  ComponentInformation(const Graph& graph, const FittedComponent& part)
      : part_(part), m_(std::ssize(part.members)), vectors_(Dense::Zero(m_, 2 * m_)) {
    const Graph inner = graph.induced(part.members);
    const std::vector<Node> block = components(inner, kToNeighbours);
    for (Node i = 0; i < inner.size(); ++i) {
      vectors_(i, i) = 1;
      for (Node j = 0; j < inner.size(); ++j) {
        if (block[i] == block[j]) vectors_(j, m_ + i) = part.error_covariance[i][j];
      }
      add_entry(i, i, !inner.neighbours(i).empty());
    }
    for (const Edge& edge : inner.edges()) {
      if (edge.ends != kArrow) add_entry(edge.from, edge.to, edge.ends == kLine);
    }
  }

  std::vector<Estimate> estimates(const ImpliedMoments& implied, std::size_t rows) const {
    // The squared length of root * g is the variance of a function whose gradient is g.
    const Eigen::LLT<Dense> factor(information(implied) * static_cast<double>(rows));
    Dense root = Dense::Identity(factor.rows(), factor.rows());
    factor.matrixL().solveInPlace(root);
    if (factor.info() != Eigen::Success) root.setConstant(NAN);

    const NodeSet& members = part_.members;
    const Dense precision = inverse(vectors_.rightCols(m_));
    std::vector<Estimate> result;
    Index k = 0;
    for (const auto& [child, parent, value] : part_.coefficients) {
      result.push_back({EstimateKind::coefficient,
                        {parent, members[child], kArrow},
                        value,
                        root.col(k++).norm()});
    }
    for (const auto& [i, j, in_inverse, u, v, scale] : entries_) {
      const Edge edge{members[i], members[j], in_inverse ? kLine : kBidirected};
      const double covariance = part_.error_covariance[i][j];
      const double error = root.col(k++).norm();
      if (in_inverse) result.push_back({EstimateKind::precision, edge, precision(i, j), error});
      if (i == j) {
        result.push_back({EstimateKind::variance, edge, covariance,
                          in_inverse ? variance_error(root, i) : error});
      } else if (in_inverse) {
        result.back().correlation = -precision(i, j) / std::sqrt(precision(i, i) * precision(j, j));
      } else {
        result.push_back({EstimateKind::covariance, edge, covariance, error});
        result.back().correlation =
            covariance / std::sqrt(part_.error_covariance[i][i] * part_.error_covariance[j][j]);
      }
    }
    return result;
  }

 private:
  // The derivative of Cov(e) by the entry i, j is scale * (u v' + v u'), for two of vectors_.
  struct Entry {
    Index i;
    Index j;
    bool in_inverse;
    Index u;
    Index v;
    double scale;
  };

  static Dense inverse(const Dense& matrix) {
    return matrix.llt().solve(Dense::Identity(matrix.rows(), matrix.rows()));
  }

  void add_entry(Index i, Index j, bool in_inverse) {
    const Index shift = in_inverse ? m_ : 0;
    const double scale = (in_inverse ? -1 : 1) * (i == j ? 0.5 : 1);
    entries_.push_back({i, j, in_inverse, i + shift, j + shift, scale});
  }

  // The lower triangle.
  Dense information(const ImpliedMoments& implied) const {
    const auto& coefficients = part_.coefficients;
    const Index arrows = std::ssize(coefficients);
    const Index size = arrows + std::ssize(entries_);
    const Dense weights = inverse(Eigen::Map<const Dense>(part_.error_covariance[0], m_, m_));
    const Dense weighted = weights * vectors_;
    const Dense gram = vectors_.transpose() * weighted;
    Dense effects(m_, arrows);
    for (Index a = 0; a < arrows; ++a) {
      for (Index i = 0; i < m_; ++i) {
        effects(i, a) = implied.effects(part_.members[i], coefficients[a].parent);
      }
    }
    const Dense reach = vectors_.transpose() * effects;

    Dense result = Dense::Zero(size, size);
    for (Index a = 0; a < arrows; ++a) {
      const auto child = static_cast<Index>(coefficients[a].child);
      for (Index b = a; b < arrows; ++b) {
        result(b, a) = weights(static_cast<Index>(coefficients[b].child), child) *
                       implied.covariance(coefficients[b].parent, coefficients[a].parent);
      }
      for (Index b = arrows; b < size; ++b) {
        const Entry& e = entries_[b - arrows];
        result(b, a) =
            e.scale * (weighted(child, e.u) * reach(e.v, a) + weighted(child, e.v) * reach(e.u, a));
      }
    }
    for (Index a = arrows; a < size; ++a) {
      for (Index b = a; b < size; ++b) {
        const Entry& e = entries_[a - arrows];
        const Entry& f = entries_[b - arrows];
        result(b, a) =
            e.scale * f.scale * (gram(f.u, e.u) * gram(f.v, e.v) + gram(f.v, e.u) * gram(f.u, e.v));
      }
    }
    return result;
  }

  double variance_error(const Dense& root, Index i) const {
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(root.rows());
    Index k = std::ssize(part_.coefficients);
    for (const Entry& e : entries_) {
      sum += 2 * e.scale * vectors_(i, e.u) * vectors_(i, e.v) * root.col(k++);
    }
    return sum.norm();
  }

  const FittedComponent& part_;
  Index m_;
  Dense vectors_;  // the unit vectors, then the columns of Cov(e) without its `<->` entries
  std::vector<Entry> entries_;
};

}  // namespace

std::vector<Estimate> estimates_with_errors(const Graph& graph,
                                            std::span<const FittedComponent> parts,
                                            std::size_t rows, const Context& context) {
  const ImpliedMoments implied = implied_moments(graph, parts);
  std::vector<Estimate> all;
  for (const FittedComponent& part : parts) {
    context.throw_if_stopped();
    const std::vector<Estimate> own = ComponentInformation(graph, part).estimates(implied, rows);
    all.insert(all.end(), own.begin(), own.end());
  }
  std::sort(all.begin(), all.end(), [](const Estimate& a, const Estimate& b) {
    return std::tie(a.kind, a.edge) < std::tie(b.kind, b.edge);
  });
  return all;
}

}  // namespace sepset
