// A look at a sample of the rows, which decides how each column enters the additive model.
//
// Curves are looked for in all pairs: each column, and what its closest partners leave of it, is
// set against the curve terms of each other column. A table is straight unless some pair stands out
// far beyond what so many pairs give by chance. So straight tables pay nothing for curves.
//
// A series with lags is judged by what is new in it at each step, since its neighbouring rows are
// alike. Its lags enter as it does.
//
// Cost: a few products of all pairs of columns, on fewer rows the more columns there are.
#pragma once

#include "sepset/stats/additive/level_orders.hpp"
#include "sepset/stats/additive/trends.hpp"
#include "sepset/stats/additive/wild_cells.hpp"

namespace sepset {

enum class Scale : std::uint8_t {
  values,
  scores,  ///< The normal scores of its ranks.
  labels,  ///< An indicator for each level but one.
};

struct ColumnPlan {
  Scale scale = Scale::values;
  bool gaussian = true;  ///< Its values serve as their own normal scores.
  bool may_curve = false;
};

inline constexpr std::size_t kMostSampledRows = 20'000;

struct Survey {
  std::vector<ColumnPlan> columns;
  WildCells wild;
  Rows sample;  ///< For all that is computed row by row.
  Trends trends = {};
};

Survey survey(const Dataset& data, const Context& context);

/// Takes numbers as they are, and straight.
Survey survey_as_linear(const Dataset& data);

/// Whether the plan is that of a linear Gaussian model of complete numbers in plain rows.
bool is_plain(const Dataset& data, const Survey& plan);

}  // namespace sepset
