#include "sepset/platform/huge_pages.hpp"

namespace sepset {

// Windows gives large pages only at allocation, and only to privileged users.
void ask_for_huge_pages(void* /*buffer*/, std::size_t /*bytes*/) {}

void start_heap_on_huge_pages() {}

}  // namespace sepset
