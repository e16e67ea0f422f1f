// Remembered scores, by a 64-bit hash, in a fixed amount of memory. A new entry replaces an old
// one. Threads share it without locks: an entry holds its key XOR its value, so a torn one matches
// no key (Hyatt and Mann 2002). Scores must be pure functions, or results would depend on timing.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "sepset/platform/huge_pages.hpp"

namespace sepset {

/// Value is any type of 64 bits.
template <class Value>
class ScoreCache {
 public:
  /// Holds about as many entries as asked, but takes at most 64 MiB.
  explicit ScoreCache(std::size_t entries)
      : mask_(std::bit_ceil(std::clamp<std::size_t>(entries, 1 << 10, 1 << 22)) - 1),
        slots_(static_cast<Slot*>(std::calloc(mask_ + 1, sizeof(Slot))), std::free) {
    if (!slots_) throw std::bad_alloc();
    ask_for_huge_pages(slots_.get(), (mask_ + 1) * sizeof(Slot));
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_.get()[key & mask_]); }

  std::optional<Value> find(std::uint64_t key) const {
    Slot& slot = slots_.get()[key & mask_];
    const std::uint64_t bits = std::atomic_ref(slot.bits).load(std::memory_order_relaxed);
    if ((std::atomic_ref(slot.check).load(std::memory_order_relaxed) ^ bits) != key)
      return std::nullopt;
    return std::bit_cast<Value>(bits);
  }

  Value store(std::uint64_t key, Value value) const {
    Slot& slot = slots_.get()[key & mask_];
    const auto bits = std::bit_cast<std::uint64_t>(value);
    std::atomic_ref(slot.bits).store(bits, std::memory_order_relaxed);
    std::atomic_ref(slot.check).store(key ^ bits, std::memory_order_relaxed);
    return value;
  }

  template <class Compute>
  Value get(std::uint64_t key, Compute&& compute) const {
    const std::optional<Value> known = find(key);
    return known ? *known : store(key, compute());
  }

 private:
  struct Slot {
    std::uint64_t check;
    std::uint64_t bits;
  };

  std::size_t mask_;
  // From calloc, so that the threads which first use its pages share the work of clearing them.
  std::unique_ptr<Slot, void (*)(void*)> slots_;
};

}  // namespace sepset
