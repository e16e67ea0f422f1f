// Levels that differ only in the case of the letters A to Z.
#pragma once

#include "sepset/data/dataset.hpp"

namespace sepset {

/// Each group has two or more levels, in their order.
std::vector<std::vector<Level>> case_variants(const Column& column);

/// Each group becomes one level, in its commonest spelling.
void merge_letter_case(Column& column);

}  // namespace sepset
