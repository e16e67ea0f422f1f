// The evidence for one more parent, under a prior that is centred on the other parents' strata.
//
// With n_jk the count of level k of the child at level j of the new parent, in one stratum,
// the log Bayes factor against no effect is the sum over the strata of
//
//   Σ_jk Σ_{i < n_jk} ln(1 + i / (a p_k)) - Σ_j Σ_{i < n_j} ln(1 + i / a)
//
// at the best of a few concentrations a. The share p_k leaves one row out, (n_k - 1) / (n - 1), so
// that a parent without effect gains nothing to first order.
//
// Cost: a few passes over the table. A score test dismisses most parents without a logarithm.
#pragma once

#include "sepset/stats/common/contingency_table.hpp"

namespace sepset {

/// The table has the child as x, the new parent as y, and the other parents as its strata. Not
/// negative.
double backoff_evidence(const ContingencyTable& table);

}  // namespace sepset
