// Numbers beside categories: regressions for the test, and the degenerate Gaussian for the score.
#pragma once

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

bool has_rows(const Dataset& data);

std::unique_ptr<StatisticalModel> make_mixed_model(SharedStatistics& shared,
                                                   const Context& context);

}  // namespace sepset
