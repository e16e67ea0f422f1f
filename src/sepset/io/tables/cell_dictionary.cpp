#include "sepset/io/tables/cell_dictionary.hpp"

#include <algorithm>
#include <bit>

#include "sepset/base/random.hpp"

namespace sepset {
namespace {

// Up to so many cells, a collision is worth a new hash.
constexpr std::size_t kFewCells = 40;
constexpr int kAttempts = 8;
constexpr std::size_t kSlotsForEachCell = 8;

}  // namespace

Level CellDictionary::find_or_add(std::string_view cell) {
  if (overflowed()) return 0;
  const auto [entry, fresh] = codes_.try_emplace(cell, static_cast<Level>(cells_.size()));
  if (fresh) {
    cells_.push_back(cell);
    keys_.push_back(cell.size() < kKeyBytes ? key_of(cell) : kNoKey);
    const bool crowded = slots_.size() < kSlotsForEachCell * cells_.size();
    if (crowded || (!cache(entry->second) && cells_.size() <= kFewCells)) rebuild_cache();
  }
  return entry->second;
}

// Whether the cell needed no slot or found its own free.
bool CellDictionary::cache(std::size_t code) {
  if (keys_[code + 1] == kNoKey) return true;
  Level& slot = slots_[slot_of(keys_[code + 1])];
  if (slot != 0) return false;
  slot = static_cast<Level>(code + 1);
  return true;
}

void CellDictionary::rebuild_cache() {
  const std::size_t size = std::bit_ceil(kSlotsForEachCell * cells_.size());
  shift_ = 64 - std::countr_zero(size);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    multiplier_ = mix(multiplier_) | 1;
    slots_.assign(size, 0);
    bool perfect = true;
    for (std::size_t code = 0; code < cells_.size(); ++code) perfect &= cache(code);
    if (perfect || cells_.size() > kFewCells) return;
  }
}

}  // namespace sepset
