// Monotone transforms of the columns of numbers. Normal scores of ranks give the nonparanormal
// model (Liu, Lafferty and Wasserman 2009). They bend a relation that was linear, so by default
// only skew well beyond that of exponential or gamma errors calls for them.
#pragma once

#include <optional>

#include "sepset/data/moments.hpp"
#include "sepset/data/summary.hpp"

namespace sepset {

double normal_quantile(double p);

/// The normal quantile of (rank - 1/2) / n. Ties share their mean rank, and NaN stays.
void to_normal_scores(std::vector<double>& values);

/// Applies `asked` to every column of numbers, or else ranks to the strongly skewed ones, and
/// records it in the summary. Throws if a logarithm meets a number that is not positive.
void transform(LoadedData& loaded, const std::vector<Moments>& moments,
               std::optional<Transform> asked, const Context& context = {});

}  // namespace sepset
