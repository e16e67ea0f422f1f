// For each instruction set, the 64-bit words that `count_overlaps` counts in a cycle when its
// bitmaps lie in each level of memory. The limit is what the C library's memchr, which only reads,
// reaches on the same bytes. The last column is `bitmaps_per_row_pass` in kernels/kernels.cpp.
#include <fmt/format.h>

#include <cstring>

#include "least_seconds.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/stats/common/contingency.hpp"

namespace {

using namespace sepset;
using kernels::Word;

constexpr std::size_t kWords = 256;  // of one bitmap, as the tabulator passes them
constexpr std::array<std::size_t, 4> kKilobytes = {24, 512, 8192, 524288};

// From a chain of multiplications, which take three cycles each on current processors.
double cycles_per_second() {
  constexpr int kSteps = 10'000'000;
  static volatile Word value = 3;
  return 3 * kSteps / least_seconds(5, [] {
           Word chain = value;
           for (int step = 0; step < kSteps; ++step) chain *= chain;
           value = chain;
         });
}

// Calls pass(bitmaps) on each size of memory, and prints the words a cycle.
template <class Pass>
void print_rates(std::string_view name, const Pass& pass) {
  static const double kClock = cycles_per_second();
  fmt::print("| {} |", name);
  for (const std::size_t kilobytes : kKilobytes) {
    const std::size_t words = kilobytes * 1024 / sizeof(Word);
    const std::vector<Word> storage(words + kernels::kPadding, 0x0123456789abcdef);
    std::vector<const Word*> bitmaps;
    for (std::size_t at = 0; at < words; at += kWords)
      bitmaps.push_back(kernels::aligned(storage.data()) + at);
    const std::size_t passes = kKilobytes.back() / kilobytes / 16 + 1;
    const double seconds = least_seconds(7, [&] {
      for (std::size_t i = 0; i < passes; ++i) pass(bitmaps);
    });
    fmt::print(" {:.2f} |", static_cast<double>(words * passes) / seconds / kClock);
  }
}

double bitmaps_per_row_pass() {
  constexpr Node kVariables = 16;
  constexpr Node kDigits = 4;                  // x and the given set
  constexpr double kBitmapsPerTable = 81 * 2;  // groups, times all but one of three levels
  Random random(1);
  const Network network = random_network(Graph(Names::numbered(kVariables)), {3, 3, 5}, random);
  const Dataset data = sample(network, 50000, random);
  const NodeSet nodes = all_nodes(kVariables);
  const auto seconds = [&](Counting method) {
    const Tabulator tabulator(data, {}, method);
    return least_seconds(100, [&] {
      tabulator.cross(0, Nodes(nodes).subspan(1, kDigits - 1), Nodes(nodes).subspan(kDigits),
                      [](std::size_t, const ContingencyTable&) {});
    });
  };
  return seconds(Counting::rows) / seconds(Counting::bitmaps) * kBitmapsPerTable;
}

}  // namespace

int main() {
  fmt::print("| words a cycle, in | {} KB | bitmaps for one pass by rows |\n",
             fmt::join(kKilobytes, " KB | "));
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  print_rates("only reading", [](const std::vector<const Word*>& bitmaps) {
    [[maybe_unused]] static const void* volatile found;
    found = std::memchr(bitmaps[0], 0, bitmaps.size() * kWords * sizeof(Word));
  });
  fmt::print(" |\n");
  std::vector<std::uint32_t> counts(kKilobytes.back());
  for (const kernels::Target* target : kernels::supported_targets()) {
    kernels::active() = target;
    print_rates(target->name, [&](const std::vector<const Word*>& bitmaps) {
      target->count_overlaps(bitmaps[0], bitmaps, 0, kWords, counts.data());
    });
    fmt::print(" {:.0f} |\n", bitmaps_per_row_pass());
  }
}
