#include "sepset/learn/evidence/bootstrap.hpp"

#include <mutex>

#include "sepset/learn/evidence/resample.hpp"

namespace sepset {

void Support::add(const Graph& graph) {
  ++replicates;
  for (const auto& [a, b, ends] : graph.edges())
    ++counts[pair_of(a, b)][a < b ? ends : ends.reversed()];
}

void Support::merge(const Support& other) {
  replicates += other.replicates;
  for (const auto& [pair, types] : other.counts) {
    for (const auto& [type, count] : types) counts[pair][type] += count;
  }
}

double Support::share(Node a, Node b) const {
  const auto entry = counts.find(pair_of(a, b));
  if (entry == counts.end()) return 0;
  std::size_t sum = 0;
  for (const auto& [type, count] : entry->second) sum += count;
  return static_cast<double>(sum) / static_cast<double>(replicates);
}

std::map<Ends, double> Support::type_shares(Node a, Node b) const {
  std::map<Ends, double> shares;
  const auto entry = counts.find(pair_of(a, b));
  if (entry == counts.end()) return shares;
  for (const auto& [type, count] : entry->second) {
    shares[a < b ? type : type.reversed()] =
        static_cast<double>(count) / static_cast<double>(replicates);
  }
  return shares;
}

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
