// Levels that differ only in letter case, in any script.
#pragma once

#include <string>
#include <string_view>

#include "sepset/data/dataset.hpp"

namespace sepset {

/// Equal for texts that differ only in letter case, or in how Unicode composes their accents.
std::string fold_case(std::string_view text);

/// Each group has two or more levels, in their order.
std::vector<std::vector<Level>> case_variants(const Column& column);

/// Each group becomes one level, in its commonest spelling.
void merge_letter_case(Column& column);

}  // namespace sepset
