// Simulated rows as delimited text. They are drawn as they are written, so memory does not grow
// with their number.
#pragma once

#include "sepset/io/text/file.hpp"
#include "sepset/run/context.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"

namespace sepset {

struct SimulatedTable {
  std::size_t rows = 0;
  NodeSet hidden = {};  ///< Drawn but not written, so the other columns stay the same.
  char delimiter = ',';
};

/// A name or level that a spreadsheet would run as a formula gets an apostrophe before it. Warns of
/// those, and of levels that read as missing values. Some node must not be hidden. A number
/// has the fewest digits that read back as the same double.
void write_sample(const Network& network, const SimulatedTable& table, Random& random,
                  const Sink& sink, const Context& context = {});
void write_sample(const GaussianModel& model, const SimulatedTable& table, Random& random,
                  const Sink& sink, const Context& context = {});

}  // namespace sepset
