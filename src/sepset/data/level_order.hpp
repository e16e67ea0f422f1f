// Puts the levels of categories in the order that their labels show, or that the user gives. The
// cost is one pass over the column, if the order changes.
#pragma once

#include <string>
#include <string_view>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// Sorts the levels if each starts with a number of its own, as `3`, `<5`, `10-19`, `30+`,
/// `(0,10]`, `under 18` and `1 - never` do, and `s0` does not. Returns whether they do.
bool sort_by_numbers(Column& column);

/// Sorts the levels as in `order`, such as `low,mid,high`, which may have more. A number matches
/// in any spelling. Throws if a level is missing from the order, or is in it twice.
void sort_as_given(Column& column, const std::string& name, std::string_view order, bool any_case);

}  // namespace sepset
