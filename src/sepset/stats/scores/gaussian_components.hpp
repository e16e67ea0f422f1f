// The Gaussian fit of a component (stats/fit/component_fit.hpp), as a score for the refinement.
#pragma once

#include <functional>
#include <memory>

#include "sepset/stats/fit/component_fit.hpp"
#include "sepset/stats/scores/component_score.hpp"

namespace sepset {

/// `cost` is that of each edge. The correlations must outlive the score. Gives null where the
/// parents in `dag` determine a child: a graph with `--` or `<->` edges then has no best fit.
std::unique_ptr<ComponentScore> gaussian_components(const Correlations& correlations,
                                                    const Graph& dag,
                                                    std::function<double(const Edge&)> cost,
                                                    ComponentFit::FurtherRegressors further = {});

}  // namespace sepset
