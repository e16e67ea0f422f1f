// A short text can give each of many attributes to each of many nodes or edges.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

class AttributeCopies {
 public:
  /// Counts a list that is about to be given to so many owners. Throws past the limit.
  void add(const Attributes& attributes, std::size_t owners) {
    for (const auto& [key, value] : attributes) {
      count_ += owners * (1 + (key.size() + value.size()) / kBytesPerCount);
      if (count_ <= kMost) continue;
      fail("groups, chains or defaults give more attributes than the limit of {}", kMost);
    }
  }

 private:
  static constexpr std::size_t kMost = 4'000'000;
  static constexpr std::size_t kBytesPerCount = 100;

  std::size_t count_ = 0;
};

}  // namespace sepset
