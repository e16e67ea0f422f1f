// Categories without order: any table of probabilities for each child. The test is G², corrected
// for sparse strata, and the score a Dirichlet marginal likelihood.
#pragma once

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

bool has_only_categories(const Dataset& data);

std::unique_ptr<StatisticalModel> make_categorical_model(SharedStatistics& shared,
                                                         const Context& context);

}  // namespace sepset
