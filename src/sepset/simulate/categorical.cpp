#include "sepset/simulate/categorical.hpp"

#include <numeric>

#include "sepset/graph/classes.hpp"
#include "sepset/simulate/field.hpp"
#include "sepset/simulate/tables.hpp"

namespace sepset {
namespace {

constexpr std::size_t kCoinSides = 2;

// Whether two undirected neighbours of v are not adjacent.
bool between_lines(const Graph& graph, Node v) {
  const NodeSet around = graph.neighbours(v);
  for (std::size_t i = 0; i < around.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!graph.adjacent(around[i], around[j])) return true;
    }
  }
  return false;
}

// With two levels, a parent can only flip such a node's error. Then either some values of the other
// parents silence it, or the node follows the parity of all, where paths cancel.
void require_three_levels_where_needed(const Graph& graph, std::size_t levels) {
  if (levels > 2) return;
  for (Node v = 0; v < graph.size(); ++v) {
    if (graph.parents(v).size() < 2 || !between_lines(graph, v)) continue;
    fail(
        "two levels cannot show every dependence at '{}', which has several parents and -- edges "
        "to nodes that are not adjacent; use 3 levels or more",
        graph.names()[v]);
  }
}

// Counts what `allocate_tables` will, but blames a node of the graph and never a hidden one.
void require_room_for_tables(const Graph& graph, const CategoricalField& field,
                             std::size_t levels) {
  double total = 0;
  for (Node v = 0; v < graph.size(); ++v) {
    const std::size_t errors = graph.neighbours(v).empty() ? 0 : 1;
    const std::size_t coins = graph.spouses(v).size();
    total += std::pow(levels, graph.parents(v).size() + errors + 1) * std::pow(kCoinSides, coins);
    total += static_cast<double>(coins);  // one side of each
    if (errors > 0) total += std::pow(levels, field.parents(v).size() + 1);
    if (total > Network::kMostProbabilities) {
      fail("the edges of '{}' take the model past {} probabilities; use fewer edges or levels",
           graph.names()[v], Network::kMostProbabilities);
    }
  }
}

// The hidden names extend the last name, so they are new and sort after all the others.
Names with_hidden_names(const Names& names, Node hidden) {
  std::vector<std::string> all = names.all();
  const std::string last = all.back();
  for (Node i = 0; i < hidden; ++i) all.push_back(fmt::format("{}#{:010}", last, i));
  return Names(std::move(all));
}

// A DAG of the graph's nodes, then the errors, then the coins.
struct HiddenCauses {
  Graph dag;
  std::vector<Node> error;  // by node of the graph that has `--` edges
  Node first_coin = 0;
};

HiddenCauses hidden_causes(const Graph& graph, const CategoricalField& field) {
  std::vector<Node> error(graph.size());
  Node next = graph.size();
  for (Node v = 0; v < graph.size(); ++v) {
    if (!graph.neighbours(v).empty()) error[v] = next++;
  }
  const Node first_coin = next;
  std::vector<Edge> arrows;
  for (Node v = 0; v < graph.size(); ++v) {
    if (!graph.neighbours(v).empty()) arrows.push_back({error[v], v, kArrow});
    for (const Node u : field.parents(v)) arrows.push_back({error[u], error[v], kArrow});
  }
  for (const Edge& edge : graph.edges()) {
    if (edge.ends == kArrow) arrows.push_back(edge);
    if (edge.ends != kBidirected) continue;
    arrows.push_back({next, edge.from, kArrow});
    arrows.push_back({next++, edge.to, kArrow});
  }
  return {Graph(with_hidden_names(graph.names(), next - graph.size()), arrows), std::move(error),
          first_coin};
}

std::vector<std::size_t> shuffled_levels(std::size_t levels, Random& random) {
  std::vector<std::size_t> order(levels);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

// The table of a node given its parents and, last, its error. A parent shifts the error at a third
// of its levels, whatever the others do. More would leave too little of the error to be seen.
void fill_shifted_error(std::span<double> table, std::size_t parents, std::size_t levels,
                        Random& random) {
  std::vector<std::vector<std::size_t>> shifts(parents, std::vector<std::size_t>(levels));
  for (auto& shift_at : shifts) {
    std::fill_n(shift_at.begin(), (levels + 1) / 3, 1 + random.below(levels - 1));
    random.shuffle(shift_at);
  }
  const std::vector<std::size_t> label = shuffled_levels(levels, random);
  std::size_t at = 0;
  for_each_combination(std::vector(parents, levels), [&](const auto& combination) {
    std::size_t shift = 0;
    for (std::size_t i = 0; i < parents; ++i) shift += shifts[i][combination[i]];
    for (std::size_t error = 0; error < levels; ++error, at += levels)
      table[at + label[(error + shift) % levels]] = 1;
  });
}

// Each level of a cause adds the weight to the logits of the levels that it favours.
struct LogitTerm {
  double weight;
  std::vector<std::size_t> favoured_by;  // by level of the effect
};

void fill_logits(std::span<double> table, const std::vector<LogitTerm>& terms,
                 const std::vector<std::size_t>& widths, std::size_t levels, Random& random) {
  std::vector<double> base(levels);
  for (std::size_t level = 0; level < levels; ++level) base[level] = random.uniform(-0.3, 0.3);
  // A uniform node of two levels would mask the error of a child that it shifts.
  if (levels == 2) base[random.below(levels)] += 0.8;
  for_each_combination(widths, [&](const auto& combination) {
    const std::span<double> row = table.first(levels);
    table = table.subspan(levels);
    for (std::size_t level = 0; level < levels; ++level) {
      row[level] = base[level];
      for (std::size_t i = 0; i < terms.size(); ++i) {
        if (terms[i].favoured_by[level] == combination[i]) row[level] += terms[i].weight;
      }
    }
    normalise_logs(row);
  });
}

// A hidden cause weighs more than a parent, as its edge shows only through two such steps. One
// level among many needs more weight to stand out.
void fill_random_logits(Network& network, Node v, Node first_hidden, Random& random) {
  const std::size_t levels = network.levels[v].size();
  std::vector<LogitTerm> terms;
  std::vector<std::size_t> widths;
  for (const Node cause : network.graph.parents(v)) {
    const std::size_t width = network.levels[cause].size();
    const double weight = cause < first_hidden ? random.uniform(1.2, 1.8) : random.uniform(2.4, 3);
    LogitTerm term{weight + std::log(static_cast<double>(width) / 2),
                   shuffled_levels(levels, random)};
    for (std::size_t& level : term.favoured_by) level %= width;
    terms.push_back(std::move(term));
    widths.push_back(width);
  }
  fill_logits(network.tables[v], terms, widths, levels, random);
}

}  // namespace

Network random_categorical_model(const Graph& graph, std::size_t levels, Random& random) {
  if (belongs_to(graph, GraphClass::dag)) return random_network(graph, {levels, levels}, random);
  require_levels(levels, levels);
  const CategoricalField field(graph, levels);
  require_room_for_tables(graph, field, levels);
  require_three_levels_where_needed(graph, levels);

  const HiddenCauses causes = hidden_causes(graph, field);
  Network network{causes.dag, all_nodes(causes.dag.size()), {}, {}};
  network.levels.resize(causes.first_coin, numbered_levels(levels));
  network.levels.resize(causes.dag.size(), numbered_levels(kCoinSides));
  allocate_tables(network);

  std::vector<std::vector<double>> error_tables = field.random_tables(random);
  for (Node v = 0; v < graph.size(); ++v) {
    const bool has_error = !graph.neighbours(v).empty();
    if (has_error) network.tables[causes.error[v]] = std::move(error_tables[v]);
    const bool has_error_alone = has_error && causes.dag.parents(v).size() == 1;
    if (has_error_alone || between_lines(graph, v)) {
      fill_shifted_error(network.tables[v], graph.parents(v).size(), levels, random);
    } else {
      fill_random_logits(network, v, graph.size(), random);
    }
  }
  for (Node coin = causes.first_coin; coin < causes.dag.size(); ++coin)
    network.tables[coin] = {0.5, 0.5};
  return network;
}

}  // namespace sepset
