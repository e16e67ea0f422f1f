// Maximum likelihood for the kernel of one district of categories.
//
// A kernel without constraints, such as that of a single node, is the relative frequencies. Any
// other is fitted by Newton's method in the parameters of Evans and Richardson (2010), all at once.
// Empty cells can put the maximum on the boundary, so each cell gets a pseudo-count that shrinks to
// 1e-10 of the rows. That is a logarithmic barrier, followed with primal-dual steps and a
// second-order correction (Nocedal and Wright 2006, chapter 19). The likelihood is not concave, so
// a small district is also fitted from seeded random starts, and the best fit stands.
//
// Cost: O(terms + k³) an iteration, for k parameters; some tens of iterations a start.
#pragma once

#include "sepset/base/random.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/fit/district.hpp"

namespace sepset {

struct DistrictFit {
  std::vector<double> kernel;  ///< Arbitrary where no row has that combination of the parents.
  double log_likelihood = 0;   ///< Without the pseudo-counts.
  bool converged = true;
};

/// The counts and the kernel are in the order of `District::layout`.
DistrictFit fit_district(const District& district, const LevelCounts& levels,
                         const std::vector<double>& counts, Random random, const Context& context);

}  // namespace sepset
