// Monotone transforms of the columns of numbers. Normal scores of ranks give the nonparanormal
// model (Liu, Lafferty and Wasserman 2009). Cost: one sort.
#pragma once

#include <optional>
#include <vector>

#include "sepset/data/summary.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

double normal_quantile(double p);
double normal_density(double z);

/// The normal quantile of (rank - 1/2) / n. Ties share their mean rank, and NaN stays.
void to_normal_scores(std::vector<double>& values);

/// The same, but tied values get the mean of the normal law over their stretch of ranks.
void to_mean_normal_scores(std::vector<double>& values);

/// Applies the transform to every column of numbers, pins their scale, and records it in the
/// summary. Throws if a logarithm meets a number that is not positive.
void transform(LoadedData& loaded, Transform asked, const Context& context = {});

}  // namespace sepset
