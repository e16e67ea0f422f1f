// Numbers the distinct cells of one column. A cell of under 16 bytes is loaded as two words and
// looked up in a cache whose hash is chosen to have no collisions, so that a lookup has no branch
// that depends on the cell. Other cells, and misses, go to a hash map.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sepset/data/table.hpp"

namespace sepset {

class CellDictionary {
 public:
  /// The cell must lie in a `Text`, which has no zero bytes and may be read past a cell's end.
  /// Codes mean nothing once the dictionary has overflowed.
  Level code(std::string_view cell) {
    if (cell.size() < kKeyBytes) {
      const Key key = key_of(cell);
      const Level cached = slots_[slot_of(key)];
      if (((keys_[cached][0] ^ key[0]) | (keys_[cached][1] ^ key[1])) == 0) return cached - 1;
    }
    return find_or_add(cell);
  }

  /// By code.
  const std::vector<std::string_view>& cells() const { return cells_; }
  bool overflowed() const { return cells_.size() > kMostLevels; }

 private:
  using Key = std::array<std::uint64_t, 2>;
  static constexpr std::size_t kKeyBytes = sizeof(Key);
  static constexpr Key kNoKey = {~std::uint64_t{0}, ~std::uint64_t{0}};

  static Key key_of(std::string_view cell) {
    static constexpr std::array<std::uint64_t, 4> kOnesThenZeros = {kNoKey[0], kNoKey[1], 0, 0};
    Key key;
    Key mask;
    std::memcpy(&key, cell.data(), kKeyBytes);
    std::memcpy(&mask, reinterpret_cast<const char*>(&kOnesThenZeros) + kKeyBytes - cell.size(),
                kKeyBytes);
    return {key[0] & mask[0], key[1] & mask[1]};
  }

  std::size_t slot_of(const Key& key) const {
    return (key[0] + 3 * key[1]) * multiplier_ >> shift_;
  }

  Level find_or_add(std::string_view cell);
  bool cache(std::size_t code);
  void rebuild_cache();

  std::unordered_map<std::string_view, Level> codes_;
  std::vector<std::string_view> cells_;
  std::vector<Key> keys_ = {kNoKey};   // by code + 1
  std::vector<Level> slots_ = {0, 0};  // positions in `keys_`
  std::uint64_t multiplier_ = 1;
  int shift_ = 63;
};

}  // namespace sepset
