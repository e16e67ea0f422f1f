#include "sepset/stats/common/stiff_solver.hpp"

#include <Eigen/Cholesky>
#include <Eigen/SparseCholesky>
#include <cmath>
#include <memory>

namespace sepset {
namespace {

template <class Factor, class Entries>
StiffSolver solver_of(const Entries& upper, const Eigen::VectorXd& scale) {
  const auto factor = std::make_shared<const Factor>(upper);
  if (factor->info() != Eigen::Success) return {};
  return [factor, scale](double* b) {
    Eigen::Map<Eigen::VectorXd> values(b, scale.size());
    const Eigen::VectorXd scaled = factor->solve(scale.cwiseProduct(values).eval());
    values = scale.cwiseProduct(scaled);
  };
}

}  // namespace

StiffSolver factor_stiff(const Matrix& lower, Definite definite) {
  using Sparse = Eigen::SparseMatrix<double>;
  const auto size = static_cast<Eigen::Index>(lower.rows());
  // Read by columns, the lower triangle is an upper one.
  const Eigen::Map<const Eigen::MatrixXd> entries(lower[0], size, size);
  if (!(entries.diagonal().array() > 0).all()) return {};
  const Eigen::VectorXd scale = entries.diagonal().cwiseSqrt().cwiseInverse();
  Eigen::MatrixXd upper = scale.asDiagonal() * entries * scale.asDiagonal();
  const bool is_sparse = size > 100 && (upper.array() != 0).count() < size * size / 8;
  for (const double damping : {1e-14, 1e-12, 1e-9, 1e-6}) {
    upper.diagonal().setConstant(1 + damping);
    StiffSolver solver = is_sparse
                             ? solver_of<Eigen::SimplicialLLT<Sparse, Eigen::Upper>>(
                                   Sparse(upper.sparseView()), scale)
                             : solver_of<Eigen::LLT<Eigen::MatrixXd, Eigen::Upper>>(upper, scale);
    if (solver || definite == Definite::perhaps) return solver;
  }
  return {};
}

}  // namespace sepset
