#include "sepset/platform/huge_pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace sepset {

void ask_for_huge_pages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer) % kHugePage;
  if (bytes < skipped + kHugePage) return;
  madvise(static_cast<char*>(buffer) + skipped, bytes - skipped, MADV_HUGEPAGE);
#endif
}

}  // namespace sepset
