// The score for regimes whose targets are unknown: a child is scored with the regimes that pay for
// departing from its usual mechanism. A wrong direction needs more departures than the right one,
// since a change in a cause shows in its effect too (Tian and Pearl 2001).
//
// Numbers use changing_regression.hpp, on the columns of the additive model. Categories, and all
// variables in rows with groups, weights or an order in time, use the table's own model. There a
// regime departs by entering as a further parent, like the context variables of Mooij, Magliacane
// and Claassen (2020).
//
// Cost: for numbers, a pass over the rows for each set of parents that a screen lets through; for
// categories, one gain for each regime and set of parents.
#pragma once

#include "sepset/stats/additive/survey.hpp"
#include "sepset/stats/regimes/changing_regression.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class ChangeScore : public LocalScore {
 public:
  /// By regime.
  virtual std::vector<Departure> departures(Node child, Nodes parents) const = 0;
};

/// For these children only. `columns` is the plan of common_scale.hpp, or empty for straight lines.
std::unique_ptr<ChangeScore> make_change_score(const Dataset& data, Nodes children,
                                               const std::vector<ColumnPlan>& columns,
                                               const std::string& model, double penalty,
                                               const Context& context);

}  // namespace sepset
