// Turns columns of grouped or serial rows into columns of nearly independent rows that obey the
// same equations. It removes the groups' means (group_means.hpp) and what the rows before predict
// (innovations.hpp), and measures the dependence that is left (design_effects.hpp).
//
// A hole is filled for those steps, and is a hole again afterwards. So is the cell after it in a
// series, since what is new in that cell cannot be known.
#pragma once

#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/common/design_effects.hpp"

namespace sepset {

struct RowAllowance {
  Values weights = {};  ///< Of the rows that are kept, with a mean of 1; or none.
  /// What one of those rows is worth, after the weights and the regressors that were spent.
  double worth = 1;
  DesignEffects effects = {};
  NodeSet group_level = {};  ///< The variables that are constant in groups, if those were centred.
  Values variances_left = {};  ///< By column, of 1; or none.
};

/// Whether the rows are independent and of equal weight.
inline bool are_plain(const RowFacts& facts) {
  return facts.weight.empty() && facts.groups() < 2 && !facts.is_serial;
}

/// Standardizes what is left of a column, or makes it 0 if that is only rounding. Returns the
/// variance that it had.
double standardize_rest(Values& rest);

/// The columns are standardized, before and after, and may lose rows. The first are those of the
/// variables, and `owners` has the variable of each.
RowAllowance allow_for_rows(std::vector<Values>& columns, Nodes owners, const Dataset& data,
                            const Context& context);

/// From the correlations that `fill_holes` gave for these columns, to the weighted ones. The
/// columns are standardized again, under the weights. Returns the factors that did so.
Values apply_weights(const Values& weights, std::vector<Values>& columns,
                     Correlations& correlations, const Context& context);

/// All of that, for complete numbers as they are. Its rows are the effective ones, for a typical
/// pair, and its deviations those that are left, in the data's units. Throws at a variable that is
/// constant within groups, whose slopes would be shrunk.
Correlations allowed_correlations(const Dataset& data, const Context& context);

}  // namespace sepset
