// Upper tails, as natural logarithms, so that evidence can be ranked where p-values underflow.
#pragma once

namespace sepset {

double log_chi_squared_tail(double statistic, double df);

/// The F test of `added` coefficients that multiply the residual sum of squares by `ratio`, and
/// leave it `df` degrees of freedom.
double log_variance_ratio_tail(double ratio, double added, double df);

/// Both tails of the standard normal beyond |z|.
double log_normal_tails(double z);

}  // namespace sepset
