// How often a sampler looks for an interrupt and reports its progress.
#pragma once

#include <cstddef>

namespace sepset {

inline std::size_t rows_per_checkpoint(std::size_t columns) {
  constexpr std::size_t kCells = 1 << 16;
  return 1 + kCells / (1 + columns);
}

}  // namespace sepset
