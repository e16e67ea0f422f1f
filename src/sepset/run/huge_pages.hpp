// Memory that is first touched costs a fault for each page, and for a large buffer those take as
// long as filling it does.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace sepset {

/// Asks for pages of 2 MiB within a buffer that is not yet written. The system may decline.
inline void prefer_huge_pages(void* buffer, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer) % kHugePage;
  if (bytes < skipped + kHugePage) return;
  madvise(static_cast<char*>(buffer) + skipped, bytes - skipped, MADV_HUGEPAGE);
}

/// Reserves room in a vector or string, on such pages.
template <class Container>
void reserve_on_huge_pages(Container& items, std::size_t count) {
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(items[0]));
}

}  // namespace sepset
