// How far residuals are from Gaussian, as the log-likelihood for each row that their own law gains
// over the normal one. It is Hyvärinen's (1998) approximation, with one odd and one even function.
// Both are bounded, so a few far values count for little.
#pragma once

#include <span>

namespace sepset {

/// Not negative. The residuals have about mean zero. Cost: two passes over them.
double negentropy(std::span<const double> residuals);

}  // namespace sepset
