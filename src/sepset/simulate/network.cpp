#include "sepset/simulate/network.hpp"

#include <map>

#include "sepset/graph/classes.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/checkpoints.hpp"
#include "sepset/simulate/tables.hpp"

namespace sepset {
namespace {

// Marsaglia and Tsang (2000). The logarithm keeps draws of a small shape from underflowing.
double log_gamma_draw(double shape, Random& random) {
  const double d = shape + 1 - 1.0 / 3;
  while (true) {
    const double x = random.normal();
    const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(random.uniform()) < x * x / 2 + d - d * v + d * std::log(v)) {
      return std::log(d * v) + std::log(random.uniform()) / shape;
    }
  }
}

void draw_dirichlet(std::span<double> row, double concentration, Random& random) {
  for (double& p : row) p = log_gamma_draw(concentration, random);
  normalise_logs(row);
}

// Turns positions among all declared levels into positions among the sorted ones that occur.
Column drawn_column(const std::vector<std::string>& declared, std::vector<Level> codes) {
  std::vector<bool> occurs(declared.size());
  for (const Level code : codes) occurs[code] = true;
  std::map<std::string, std::size_t> sorted;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (occurs[i]) sorted[declared[i]] = i;
  }
  Column column;
  column.kind = ColumnKind::label;
  std::vector<Level> recoded(declared.size());
  for (const auto& [level, i] : sorted) {
    recoded[i] = static_cast<Level>(column.levels.size());
    column.levels.push_back(level);
  }
  for (Level& code : codes) code = recoded[code];
  column.codes = std::move(codes);
  return column;
}

}  // namespace

void allocate_tables(Network& network) {
  const Graph& graph = network.graph;
  std::vector<std::size_t> sizes;
  double total = 0;
  for (Node v = 0; v < graph.size(); ++v) {
    double size = 1;
    for (const Node u : with(graph.parents(v), v)) {
      size *= static_cast<double>(network.levels[u].size());
    }
    total += size;
    if (total > Network::kMostProbabilities) {
      fail("the table of '{}' takes the network past {} probabilities; use fewer parents or levels",
           graph.names()[v], Network::kMostProbabilities);
    }
    sizes.push_back(static_cast<std::size_t>(size));
  }
  network.tables.clear();
  for (const std::size_t size : sizes) network.tables.emplace_back(size, 0.0);
}

void require_levels(std::size_t fewest, std::size_t most) {
  if (fewest >= 2 && fewest <= most && most <= Network::kMostLevels) return;
  fail("a variable takes from 2 to {} levels, not from {} to {}", Network::kMostLevels, fewest,
       most);
}

std::vector<std::string> numbered_levels(std::size_t count) {
  std::vector<std::string> levels(count);
  for (std::size_t i = 0; i < count; ++i) levels[i] = fmt::format("s{}", i);
  return levels;
}

Network random_network(const Graph& dag, const NetworkShape& shape, Random& random) {
  require_class(dag, GraphClass::dag);
  require_levels(shape.fewest_levels, shape.most_levels);
  if (!std::isnormal(shape.concentration) || shape.concentration < 0) {
    fail("the concentration must be a positive number, not {}", shape.concentration);
  }
  if (dag.size() * shape.most_levels > Network::kMostProbabilities) {
    fail("the network would pass {} probabilities; use fewer levels", Network::kMostProbabilities);
  }
  Network network{dag, all_nodes(dag.size()), {}, {}};
  network.levels.resize(dag.size());
  for (auto& levels : network.levels) {
    levels = numbered_levels(shape.fewest_levels +
                             random.below(shape.most_levels - shape.fewest_levels + 1));
  }
  allocate_tables(network);
  for (Node v = 0; v < dag.size(); ++v) {
    const std::span<double> table = network.tables[v];
    const std::size_t width = network.levels[v].size();
    for (std::size_t at = 0; at < table.size(); at += width) {
      draw_dirichlet(table.subspan(at, width), shape.concentration, random);
    }
  }
  return network;
}

NetworkSampler::NetworkSampler(const Network& network)
    : network_(network), order_(topological_order(network.graph)), row_(network.graph.size()) {
  for (Node v = 0; v < network.graph.size(); ++v) parents_.push_back(network.graph.parents(v));
}

std::span<const Level> NetworkSampler::draw(Random& random) {
  for (const Node v : order_) {
    std::size_t combination = 0;
    for (const Node p : parents_[v])
      combination = combination * network_.levels[p].size() + row_[p];
    const std::size_t width = network_.levels[v].size();
    const double* probability = &network_.tables[v][combination * width];
    // What rounding leaves over goes to the last level that is possible.
    double left = random.uniform();
    for (std::size_t level = 0; level < width && left > 0; ++level) {
      if (probability[level] > 0) row_[v] = static_cast<Level>(level);
      left -= probability[level];
    }
  }
  return row_;
}

Dataset sample(const Network& network, std::size_t rows, Random& random, const Context& context) {
  std::vector<std::vector<Level>> codes(network.graph.size(), std::vector<Level>(rows));
  NetworkSampler sampler(network);
  for (std::size_t i = 0; i < rows; ++i) {
    if (i % rows_per_checkpoint(codes.size()) == 0) context.checkpoint("rows", i, rows);
    const auto row = sampler.draw(random);
    for (std::size_t v = 0; v < row.size(); ++v) codes[v][i] = row[v];
  }
  Dataset data{network.graph.names(), network.file_order, rows, {}, {}};
  for (Node v = 0; v < data.size(); ++v) {
    data.columns.push_back(drawn_column(network.levels[v], std::move(codes[v])));
  }
  return data;
}

}  // namespace sepset
