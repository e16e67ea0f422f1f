// Complete numbers as they are, linear with Gaussian errors: Fisher's z, BIC, and the Gaussian fit
// of a component. A covariance matrix is all that it needs.
#pragma once

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

std::unique_ptr<StatisticalModel> make_gaussian_model(SharedStatistics& shared,
                                                      const Context& context);

}  // namespace sepset
