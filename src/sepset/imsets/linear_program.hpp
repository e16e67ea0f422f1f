// Linear and integer programs, solved by COIN-OR's Clp and Cbc.
//
// Those libraries, with LAPACK behind them, take several times longer to load than the rest of the
// program. So they are not linked, but opened on first use, which throws if they are absent.
// They are optional: in a build without them, both functions throw.
#pragma once

#include <limits>
#include <optional>
#include <vector>

namespace sepset {

/// Minimize the cost of x, subject to A x = target and 0 <= x <= upper.
struct LinearProgram {
  struct Entry {
    int row;
    int value;
  };
  struct Column {
    std::vector<Entry> entries;
    double cost = 0;
    double upper = std::numeric_limits<double>::max();
  };

  std::vector<Column> columns;
  std::vector<double> target;
};

struct LinearOptimum {
  std::vector<double> values;  ///< Of the columns.
  std::vector<double> prices;  ///< Of the rows: the dual solution.
};

/// Throws unless there is an optimum.
LinearOptimum solve_linear(const LinearProgram& program);

/// An optimum in whole numbers, or nothing if none is feasible.
std::optional<std::vector<double>> solve_integer(const LinearProgram& program);

}  // namespace sepset
