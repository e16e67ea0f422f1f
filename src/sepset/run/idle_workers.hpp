// Keeps the threads busy in a `Context::parallel_for` over a few long tasks.
#pragma once

#include <cstddef>
#include <functional>

namespace sepset {

/// In a parallel task: its share of the workers that have run out of tasks. Otherwise 0. No result
/// may depend on it.
std::size_t idle_workers();

/// Calls part(i) for each i below `count`, with the help of those workers.
void share_with_idle_workers(std::size_t count, const std::function<void(std::size_t)>& part);

}  // namespace sepset
