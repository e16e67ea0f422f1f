#include "sepset/learn/evidence/size_intervals.hpp"

#include <boost/math/distributions/students_t.hpp>

#include "sepset/learn/evidence/resample.hpp"

namespace sepset {

std::map<Pair, SizeInterval> size_intervals(const Dataset& data, const Learned& learned,
                                            std::size_t replicates, const Context& context) {
  constexpr std::size_t kFewestResamples = 10;
  constexpr std::size_t kMostResamples = 200;
  if (replicates < kFewestResamples || learned.sizes.empty()) return {};
  std::vector<EdgeSizes> drawn(std::min(replicates, kMostResamples));
  context.parallel_for(drawn.size(), [&](std::size_t i, int) {
    if (context.should_stop()) return;
    Random random(context.seed, ~std::uint64_t{i});
    Dataset part = resample(data, random);
    // A resample must give the same kind of size, so it does not judge the levels' order anew.
    for (std::size_t v = 0; v < std::min(part.columns.size(), learned.report.columns.size()); ++v) {
      Column& column = part.columns[v];
      if (column.kind != ColumnKind::numbered) continue;
      column.kind =
          learned.report.columns[v] == Treatment::labels ? ColumnKind::label : ColumnKind::ordered;
    }
    const Context own = Context::serial();
    const Statistics statistics(part, std::nullopt, own, learned.options.model);
    drawn[i] = edge_sizes(part, statistics.model(), learned.diagram.graph,
                          learned.options.undirected, own);
  });
  const auto z_of = [](double r) { return std::atanh(std::clamp(r, -0.999999, 0.999999)); };
  std::map<Pair, SizeInterval> intervals;
  for (const auto& [pair, size] : learned.sizes) {
    std::vector<double> zs;
    for (const EdgeSizes& sizes : drawn) {
      const auto found = sizes.find(pair);
      if (found != sizes.end() && found->second.has_sign == size.has_sign)
        zs.push_back(z_of(found->second.value));
    }
    if (zs.size() < kFewestResamples) continue;
    const auto count = static_cast<double>(zs.size());
    const double mean = std::reduce(zs.begin(), zs.end()) / count;
    double squares = 0;
    for (const double z : zs) squares += (z - mean) * (z - mean);
    const double reach = boost::math::quantile(boost::math::students_t(count - 1), 0.975) *
                         std::sqrt(squares / (count - 1) * kDrawnShare / (1 - kDrawnShare));
    intervals[pair] = {std::max(std::tanh(z_of(size.value) - reach), size.has_sign ? -1.0 : 0.0),
                       std::tanh(z_of(size.value) + reach)};
  }
  return intervals;
}

}  // namespace sepset
