// Whether the dependences of numbered categories follow their order.
//
// Each such column is crossed with the two columns that tell most about it, numbers in five bins.
// An ordered probit model (McCullagh 1980), additive in those two, is set against the full table.
// The order is borne out if that model gets nearly all of the dependence, or fails only by chance.
//
// Cost: on a few thousand rows, one table for each such column with each of up to 300 others.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

struct LevelOrders {
  /// By node: a category of three or more levels that is to be taken as ordered.
  std::vector<bool> ordered;
  /// Whether most such categories are ordered, so that a table of categories alone does better with
  /// regressions than with tables.
  bool prevail = false;
};

LevelOrders judge_level_orders(const Dataset& data, const Context& context);

}  // namespace sepset
