// Memory that is first touched costs a fault for each page, and for a large buffer those take as
// long as filling it does.
#pragma once

#include <cstddef>

namespace sepset {

/// Asks for pages of 2 MiB within a buffer that has not been touched yet. The system may decline.
void ask_for_huge_pages(void* buffer, std::size_t bytes);

/// Asks for them for the next few dozen megabytes of the heap, which then stay with the process.
/// That is for a program to decide at its start, and not for a library.
void start_heap_on_huge_pages();

/// Reserves room in an empty vector or string, on such pages.
template <class Container>
void reserve_on_huge_pages(Container& items, std::size_t count) {
  items.reserve(count);
  ask_for_huge_pages(items.data(), count * sizeof(items[0]));
}

template <class Container>
void resize_on_huge_pages(Container& items, std::size_t count) {
  reserve_on_huge_pages(items, count);
  items.resize(count);
}

}  // namespace sepset
