// Keeps the threads busy at the end of a `Context::parallel_for` over a few long tasks.
#pragma once

#include <cstddef>
#include <functional>

namespace sepset {

/// Calls part(first, count) on stretches that cover the items: on one, unless the caller is a
/// parallel task and other workers have run out of tasks. The stretches must change no result.
void share_with_idle_workers(std::size_t count,
                             const std::function<void(std::size_t, std::size_t)>& part);

}  // namespace sepset
