// In a wide table nearly all pairs are independent. A search screens them by verdicts, which a test
// may reach at less cost than p-values.
#pragma once

#include <cstddef>

namespace sepset {

constexpr bool is_wide_table(std::size_t columns) { return columns >= 200; }

}  // namespace sepset
