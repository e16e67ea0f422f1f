// Whole numbers with many values are read as numbers, yet they may be codes: of districts, say.
// They are taken so where the table's small numbered categories show no order, and most of them
// show none either (level_orders.hpp). The whole table is then one of categories.
//
// Cost: two judgements of order, and next to nothing for a table with other numbers.
#pragma once

#pragma once

#include <optional>

#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// The table with all its numbers as numbered categories, if they can be and seem to be codes.
/// `insist` asks only whether they can be.
std::optional<Dataset> with_codes_as_categories(const Dataset& data, bool insist,
                                                const Context& context);

}  // namespace sepset
