// loading TABLE: prints the least seconds of loading the table on one thread and of one test on its
// first four columns, and the peak memory in megabytes.
#include <fmt/core.h>
#include <sys/resource.h>

#include "least_seconds.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/stats/statistics.hpp"

int main(int count, char** arguments) {
  using namespace sepset;
  if (count != 2) return 2;
  Dataset data;
  const double loading = least_seconds(3, [&] {
    data = {};
    data = read_data(arguments[1], {}, Context::serial()).dataset;
  });
  const std::vector<std::string> names = data.names.of(Nodes(data.file_order).first(4));
  const double test = least_seconds(5, [&] {
    test_independence(data, names[0], names[1], {names[2], names[3]});
  });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{} {} {}\n", loading, test, static_cast<double>(usage.ru_maxrss) / 1024);
}
