// Measures, for each instruction set, how many bitmaps are read in the time of one count by rows.
// These ratios are `bitmaps_per_row_pass` in stats/kernels.cpp.
#include <fmt/core.h>

#include <chrono>

#include "sepset/simulate/network.hpp"
#include "sepset/stats/contingency.hpp"

namespace {

using namespace sepset;

constexpr Node kVariables = 16;
constexpr Node kDigits = 4;                  // x and the given set
constexpr double kBitmapsPerTable = 81 * 2;  // groups, times all but one of three levels

double least_seconds(const Dataset& data, Counting method) {
  const Tabulator tabulator(data, method);
  const NodeSet nodes = all_nodes(kVariables);
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int repeat = 0; repeat < 200; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    tabulator.cross(0, Nodes(nodes).subspan(1, kDigits - 1), Nodes(nodes).subspan(kDigits),
                    [](std::size_t, const ContingencyTable&) {});
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return least.count();
}

}  // namespace

int main() {
  Random random(1);
  const Network network = random_network(Graph(Names::numbered(kVariables)), {3, 3, 5}, random);
  for (const std::size_t rows : {5000, 50000}) {
    const Dataset data = sample(network, rows, random);
    for (const kernels::Target* target : kernels::supported_targets()) {
      kernels::active() = target;
      const double ratio =
          least_seconds(data, Counting::rows) / least_seconds(data, Counting::bitmaps);
      fmt::print("{} rows, {}: {:.0f}\n", rows, target->name, ratio * kBitmapsPerTable);
    }
  }
}
