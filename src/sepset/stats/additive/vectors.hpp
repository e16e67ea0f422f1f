// Columns of numbers in which NaN is a missing value, and products of many such columns.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sepset/base/long_vectors.hpp"
#include "sepset/run/context.hpp"
#include "sepset/stats/additive/row_sample.hpp"

namespace sepset {

using Values = std::vector<double>;

/// To mean 0 and variance 1. Constant values become 0.
void standardize(Values& values);

Values gather(std::span<const double> values, const Rows& rows);

/// Replaces NaN by 0.
Values zero_filled(Values values);

using ProductVisit = std::function<void(std::size_t, std::span<const double>)>;

/// Calls visit(i, products) in parallel, where products[j] is the dot product of left[i] and
/// right[j]. All have one length and no NaN. Memory is linear in the columns. `float` is exact
/// enough to screen pairs.
template <class Number = double>
void for_each_product_row(std::span<const Values> left, std::span<const Values> right,
                          const Context& context, const ProductVisit& visit);

}  // namespace sepset
