// Memory that is first touched costs a fault for each page, and for a large buffer those take as
// long as filling it does.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace sepset {

/// Reserves room in an empty vector or string, and asks for pages of 2 MiB within it. The system
/// may decline.
template <class Container>
void reserve_on_huge_pages(Container& items, std::size_t count) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  items.reserve(count);
  char* const buffer = reinterpret_cast<char*>(items.data());
  const std::size_t bytes = count * sizeof(items[0]);
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer) % kHugePage;
  if (bytes >= skipped + kHugePage) madvise(buffer + skipped, bytes - skipped, MADV_HUGEPAGE);
}

template <class Container>
void resize_on_huge_pages(Container& items, std::size_t count) {
  reserve_on_huge_pages(items, count);
  items.resize(count);
}

}  // namespace sepset
