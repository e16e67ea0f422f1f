// Fits of categories and of mixed columns in words, and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/stats/fit/categorical_fit.hpp"
#include "sepset/stats/fit/mixed_fit.hpp"

namespace sepset {

/// Long tables of probabilities are cut short; the JSON has them whole.
std::string describe(const CategoricalFit& fit);
std::string describe(const MixedFit& fit);

nlohmann::ordered_json fit_json(const CategoricalFit& fit);
nlohmann::ordered_json fit_json(const MixedFit& fit);

}  // namespace sepset
