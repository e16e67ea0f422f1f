// What the columns with a role (roles.hpp) were found to say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sepset/data/dataset.hpp"

namespace sepset {

struct RoleSummary {
  struct Groups {
    std::optional<std::string> column;
    std::size_t tables = 1;  ///< Each of several files or frames is a group, or has its own.
    std::size_t count = 0;
    std::size_t smallest = 0;
    std::size_t largest = 0;
  };
  struct Time {
    std::string column;
    std::string step;  ///< In words. Empty if no series has two rows.
    bool is_regular = true;
    std::size_t gaps = 0;
    bool by_regime = false;  ///< Regimes share times, so each is a series of its own.
  };
  struct Weights {
    std::string column;
    double effective_rows = 0;
  };
  struct Counts {
    std::string column;
    std::size_t rows = 0;  ///< Before they are repeated.
  };
  struct RegimeRows {
    Regime regime;
    std::size_t rows = 0;
  };
  struct LeftOutRows {
    std::string reason;  ///< What they have: "no time", "weight 0".
    std::size_t rows = 0;
  };

  std::optional<Groups> groups;
  std::optional<Time> time;
  std::optional<Weights> weights;
  std::optional<Counts> counts;
  std::vector<std::string> regime_columns;
  std::vector<RegimeRows> regimes;
  std::vector<LeftOutRows> left_out;
};

/// An indented line for each role, with its line end.
std::string describe(const RoleSummary& summary);

}  // namespace sepset
