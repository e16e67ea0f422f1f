// A Gaussian fit in words and as JSON, and the lines that other fits share with it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/stats/gaussian_fit.hpp"

namespace sepset {

std::string fit_remarks(std::size_t incomplete_rows, std::span<const std::string> ignored_columns,
                        bool converged);
std::string bic_line(double bic, double log_likelihood, std::size_t parameters);
std::string estimates_heading();

std::string describe(const GaussianFit& fit);

/// `p` is null for a complete graph.
nlohmann::ordered_json fit_json(const GaussianFit& fit);

}  // namespace sepset
