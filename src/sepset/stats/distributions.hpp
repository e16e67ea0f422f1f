// Upper tails, as natural logarithms, so that evidence can be ranked where p-values underflow.
#pragma once

namespace sepset {

double log_chi_squared_tail(double statistic, double df);

/// Both tails of the standard normal beyond |z|.
double log_normal_tails(double z);

}  // namespace sepset
