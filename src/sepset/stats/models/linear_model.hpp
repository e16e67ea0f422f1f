// Numbers as they are, linear with Gaussian errors: Fisher's z, BIC, and the Gaussian fit of a
// component. A covariance matrix is all that it needs.
#pragma once

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

bool has_only_numbers(const Dataset& data);

std::unique_ptr<StatisticalModel> make_linear_model(SharedStatistics& shared,
                                                    const Context& context);

}  // namespace sepset
