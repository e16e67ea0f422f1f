// loading TABLE: prints the least seconds of loading the table on one thread, and of one test on
// its first four columns. A test on numbers reads no rows, so its time includes the correlations.
#include <fmt/core.h>

#include "least_seconds.hpp"
#include "sepset/data/rows.hpp"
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
  const Dataset part =
      select_variables(data, to_set({data.file_order.begin(), data.file_order.begin() + 4}));
  const Statistics statistics(part, {}, Context::serial());
  const double test = least_seconds(20, [&] {
    if (part.is_categorical(0)) {
      statistics.test().test(0, 1, std::array{2, 3});
    } else {
      Statistics(part, {}, Context::serial()).test().test(0, 1, std::array{2, 3});
    }
  });
  fmt::print("{} {}\n", loading, test);
}
