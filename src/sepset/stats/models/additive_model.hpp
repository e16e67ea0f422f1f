// The model for ordinary tables: each variable, on a scale of its own, is a sum of lines or curves
// of its parents, plus an error. stats/additive/ has its parts:
//
//   survey.hpp          which cells are wild, which columns are ordered, their scales, and whether
//                       there are curves
//   design.hpp          the regressors and their correlations, with holes filled in
//   additive_score.hpp  the score; additive_test.hpp the test; beside_labels.hpp both among labels
//
// Where the survey finds nothing special, this is the model of linear_model.hpp, at its speed.
#pragma once

#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

std::unique_ptr<StatisticalModel> make_additive_model(SharedStatistics& shared,
                                                      const Context& context);

/// Numbers as they are and straight, with or without holes.
std::unique_ptr<StatisticalModel> make_linear_model(SharedStatistics& shared,
                                                    const Context& context);

}  // namespace sepset
