#include "sepset/learn/evidence/bootstrap.hpp"

#include <mutex>

#include "sepset/learn/evidence/resample.hpp"

namespace sepset {

Graph replicate(const Dataset& data, const LearnOptions& options, std::uint64_t seed,
                std::size_t index, const Context& context) {
  // Streams count down, away from those of the search and of a simulation with the same seed.
  Random random(seed, ~std::uint64_t{index});
  Context own = Context::serial();
  own.seed = random.bits();
  own.deadline = context.deadline;
  own.interrupted = context.interrupted;
  return learn_graph(resample(data, random), options, own);
}

Support bootstrap(const Dataset& data, const LearnOptions& options, std::size_t count,
                  const Context& context) {
  Support support;
  std::mutex mutex;
  context.parallel_for(count, [&](std::size_t index, int) {
    if (context.should_stop()) return;
    try {
      const Graph graph = replicate(data, options, context.seed, index, context);
      const std::lock_guard lock(mutex);
      support.add(graph);
      context.progress("bootstrap replicates", support.replicates, count);
    } catch (const Error& error) {
      if (!context.should_stop()) fail("in bootstrap replicate {}: {}", index + 1, error.what());
    }
  });
  return support;
}

}  // namespace sepset
