// Rows drawn from a BIF network, or from a graph with parameters that are random unless the graph
// gives them.
#pragma once

#include <variant>

#include "sepset/api/graph_handle.hpp"
#include "sepset/simulate/gaussian.hpp"
#include "sepset/simulate/network.hpp"

namespace sepset::api {

using SimulationSource = std::variant<GraphHandle, Network>;

/// A network if the format or the extension is that of BIF, and else a graph.
SimulationSource read_simulation_source(const std::string& argument,
                                        const GraphReading& reading = {});

struct SimulateOptions {
  std::size_t rows = 0;
  NameList hide;                      ///< Besides the nodes that the graph flags `latent`.
  std::optional<std::size_t> levels;  ///< Draw categories from a graph, and not Gaussian numbers.

  static const OptionTable<SimulateOptions>& table();
};

/// A model with all its parameters. Both ways of drawing give the same rows.
class Simulation {
 public:
  /// The parameters and the rows follow the context's seed.
  Simulation(SimulationSource source, const SimulateOptions& options, const Context& context = {});

  /// The rows in memory.
  Dataset sample(const Context& context = {}) const;
  /// Writes them as they are drawn: CSV, or with tabs if the path ends in `.tsv`.
  void save(const std::string& path, const Context& context = {}) const;

 private:
  const Names& names() const;

  std::variant<Network, GaussianModel> model_;
  NodeSet hidden_;
  std::size_t rows_;
  std::uint64_t seed_;
};

}  // namespace sepset::api
