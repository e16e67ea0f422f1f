// Solves the Newton equations of a likelihood whose maximum may lie on a boundary or at infinity.
//
// Curvatures then differ by a factor of 1e12, and `Cholesky` would drop the flat directions as
// determined. This scales the matrix to a unit diagonal and damps it instead (Marquardt 1963).
//
// Cost: O(k³) for k unknowns, and less where most entries are zero.
#pragma once

#include <functional>

#include "sepset/kernels/matrix.hpp"

namespace sepset {

enum class Definite : bool {
  perhaps,
  surely,  ///< Apart from rounding, so the damping rises until the matrix has a factor.
};

/// In place: b becomes A⁻¹ b.
using StiffSolver = std::function<void(double* b)>;

/// `lower` has the lower triangle of A, and zeros above it. The solver is empty unless A is
/// positive definite.
StiffSolver factor_stiff(const Matrix& lower, Definite definite);

}  // namespace sepset
