// A Gaussian fit in words and as JSON, and the heading of any list of estimates.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/stats/gaussian_fit.hpp"

namespace sepset {

std::string estimates_heading();

std::string describe(const GaussianFit& fit);

/// `p` is null for a complete graph.
nlohmann::ordered_json fit_json(const GaussianFit& fit);

}  // namespace sepset
