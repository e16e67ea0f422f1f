#include "sepset/simulate/field.hpp"

#include <set>

#include "sepset/base/error.hpp"
#include "sepset/simulate/network.hpp"
#include "sepset/simulate/tables.hpp"

namespace sepset {
namespace {

// The logarithm of a function of some nodes' levels. The last node changes fastest.
struct FieldFactor {
  NodeSet nodes;
  std::vector<double> logs;
};

Graph lines_alone(const Graph& graph) {
  std::vector<Edge> edges = graph.edges();
  std::erase_if(edges, [](const Edge& edge) { return edge.ends != kLine; });
  return Graph(graph.names(), edges);
}

// Half of the probability is on level 0, and the other half is spread over all levels.
double field_margin(std::size_t level, std::size_t levels) {
  return (level == 0 ? 0.5 : 0) + 0.5 / static_cast<double>(levels);
}

FieldFactor random_node_factor(Node v, std::size_t levels, Random& random) {
  FieldFactor factor{{v}, {}};
  for (std::size_t level = 0; level < levels; ++level)
    factor.logs.push_back(std::log(field_margin(level, levels)) + random.uniform(-0.1, 0.1));
  return factor;
}

FieldFactor random_line_factor(const Graph& lines, const Edge& line, std::size_t levels,
                               Random& random) {
  Node few = line.from;
  Node many = line.to;
  if (lines.links(few).size() > lines.links(many).size()) std::swap(few, many);
  const auto triangles = std::ranges::count_if(
      lines.links(few), [&](const Link& link) { return lines.adjacent(link.node, many); });
  const double power = 2 / static_cast<double>(2 + triangles);
  const double copies = random.uniform(0.45, 0.6);
  FieldFactor factor{{line.from, line.to},
                     std::vector<double>(levels * levels, power * std::log(1 - copies))};
  for (std::size_t level = 0; level < levels; ++level) {
    factor.logs[level * levels + level] =
        power * std::log(1 - copies + copies / field_margin(level, levels));
  }
  return factor;
}

}  // namespace

CategoricalField::CategoricalField(const Graph& graph, std::size_t levels)
    : lines_(lines_alone(graph)), levels_(levels), parents_(graph.size()) {
  std::vector<std::set<Node>> around(graph.size());
  std::set<std::pair<std::size_t, Node>> waiting;
  for (Node v = 0; v < graph.size(); ++v) {
    for (const Link& link : lines_.links(v)) around[v].insert(link.node);
    if (!around[v].empty()) waiting.emplace(around[v].size(), v);
  }
  while (!waiting.empty()) {
    throw_if_cancelled();
    const auto [degree, v] = waiting.extract(waiting.begin()).value();
    if (std::pow(levels, degree + 1) > Network::kMostProbabilities) {
      fail(
          "the -- edges around '{}' take the model past {} probabilities; use fewer edges or "
          "levels",
          graph.names()[v], Network::kMostProbabilities);
    }
    order_.push_back(v);
    parents_[v].assign(around[v].begin(), around[v].end());
    for (const Node u : parents_[v]) {
      waiting.erase({around[u].size(), u});
      around[u].insert(parents_[v].begin(), parents_[v].end());
      around[u].erase(u);
      around[u].erase(v);
      waiting.emplace(around[u].size(), u);
    }
  }
}

std::vector<std::vector<double>> CategoricalField::random_tables(Random& random) const {
  std::vector<std::size_t> turn(lines_.size());
  for (std::size_t i = 0; i < order_.size(); ++i) turn[order_[i]] = i;
  std::vector<std::vector<FieldFactor>> buckets(lines_.size());
  const auto deposit = [&](FieldFactor factor) {
    if (factor.nodes.empty()) return;
    const Node first = std::ranges::min(factor.nodes, {}, [&](Node v) { return turn[v]; });
    buckets[first].push_back(std::move(factor));
  };
  for (const Node v : order_) deposit(random_node_factor(v, levels_, random));
  for (const Edge& line : lines_.edges())
    deposit(random_line_factor(lines_, line, levels_, random));

  std::vector<std::vector<double>> tables(lines_.size());
  std::vector<std::size_t> level_of(lines_.size());
  std::vector<double> row(levels_);
  for (const Node v : order_) {
    const NodeSet& given = parents_[v];
    const std::vector<FieldFactor> factors = std::move(buckets[v]);
    FieldFactor summed_out{given, {}};
    for_each_combination(std::vector(given.size(), levels_), [&](const auto& combination) {
      for (std::size_t i = 0; i < given.size(); ++i) level_of[given[i]] = combination[i];
      for (std::size_t level = 0; level < levels_; ++level) {
        level_of[v] = level;
        row[level] = 0;
        for (const FieldFactor& factor : factors) {
          std::size_t at = 0;
          for (const Node u : factor.nodes) at = at * levels_ + level_of[u];
          row[level] += factor.logs[at];
        }
      }
      summed_out.logs.push_back(normalise_logs(row));
      tables[v].insert(tables[v].end(), row.begin(), row.end());
    });
    deposit(std::move(summed_out));
  }
  return tables;
}

}  // namespace sepset
