#include "sepset/platform/huge_pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sepset {

void ask_for_huge_pages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(buffer) % kHugePage;
  if (bytes < skipped + kHugePage) return;
  madvise(static_cast<char*>(buffer) + skipped, bytes - skipped, MADV_HUGEPAGE);
#endif
}

void start_heap_on_huge_pages() {
#ifdef __GLIBC__
  constexpr int kBytes = 32 << 20;  // the most that glibc lets a block of its heap have
  mallopt(M_MMAP_THRESHOLD, kBytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kBytes);
  constexpr std::size_t kBlock = kBytes - 4096;
  void* block = std::malloc(kBlock);
  if (block != nullptr) ask_for_huge_pages(block, kBlock);
  std::free(block);
#endif
}

}  // namespace sepset
