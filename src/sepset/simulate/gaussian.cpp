#include "sepset/simulate/gaussian.hpp"

#include <Eigen/SparseCholesky>

#include "sepset/base/error.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/simulate/checkpoints.hpp"

namespace sepset {
namespace {

// Rows drawn to estimate variances. Any scale gives a model of the graph, so rough ones do.
constexpr std::size_t kPilotRows = 128;

// The variance of a node's own error, where its shared terms leave none of a variance of 1.
constexpr double kSpareVariance = 0.25;

// The random value is drawn in either case, so that one weight changes no other draw.
double given_or(const EdgeWeights& weights, const Edge& edge, double random_value) {
  const auto given = weights.find(edge);
  return given == weights.end() ? random_value : given->second;
}

double with_random_sign(double size, Random& random) { return random.chance(0.5) ? size : -size; }

template <class Terms>
void apply_terms(const Terms& terms, std::span<double> row) {
  for (const auto& term : terms) row[term.to] += term.weight * row[term.from];
}

void require_simulable(const Graph& graph) {
  if (graph.size() > GaussianModel::kMostNodes) {
    fail("the graph has {} nodes, and Gaussian simulation takes at most {}", graph.size(),
         GaussianModel::kMostNodes);
  }
  for (const NodeSet& part : group_by(components(graph, kToNeighbours))) {
    if (part.size() <= GaussianModel::kMostLinkedByLines) continue;
    fail(
        "-- edges link '{}' with {} other nodes, and Gaussian simulation takes at most {} together",
        graph.names()[part[0]], part.size() - 1, GaussianModel::kMostLinkedByLines);
  }
}

// The identity plus a signed, weighted Laplacian of the lines, so it is positive definite.
Eigen::SparseMatrix<double> random_precision(const Graph& graph, Random& random) {
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(graph.size());
  for (Node v = 0; v < graph.size(); ++v) entries.emplace_back(v, v, 1);
  for (const Edge& edge : graph.edges()) {
    if (edge.ends != kLine) continue;
    const double weight = random.uniform(1.2, 2.4);
    entries.emplace_back(edge.from, edge.from, weight);
    entries.emplace_back(edge.to, edge.to, weight);
    entries.emplace_back(edge.to, edge.from, with_random_sign(weight, random));
  }
  Eigen::SparseMatrix<double> lower(graph.size(), graph.size());
  lower.setFromTriplets(entries.begin(), entries.end());
  return lower;
}

}  // namespace

template <class Shock>
void GaussianModel::fill_errors(Shock&& shock, std::span<double> row) const {
  for (std::size_t v = 0; v < row.size(); ++v) row[v] = shock_[v] * shock();
  apply_terms(field_, row);
  for (std::size_t v = 0; v < row.size(); ++v) row[v] *= scale_[v];
  for (const SharedTerm& term : shared_) {
    const double value = shock();
    row[term.a] += term.at_a * value;
    row[term.b] += term.at_b * value;
  }
}

GaussianModel::GaussianModel(const Graph& graph, Random& random, const EdgeWeights& weights)
    : names_(graph.names()), shock_(graph.size(), 1), scale_(graph.size(), 1) {
  require_simulable(graph);
  if (graph.has_edge_type(kLine)) choose_field(graph, random);
  choose_shared_terms(graph, random, weights);
  choose_arrows(graph, random, weights);
}

void GaussianModel::choose_field(const Graph& graph, Random& random) {
  // With the precision L D L', the field solves L' x = z / sqrt(D).
  const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factor(random_precision(graph, random));
  const auto& lower = factor.matrixL().nestedExpression();
  const Eigen::VectorXd diagonal = factor.vectorD();
  const auto& node_at = factor.permutationPinv().indices();
  for (Node column = graph.size() - 1; column >= 0; --column) {
    shock_[node_at[column]] = 1 / std::sqrt(diagonal[column]);
    for (Eigen::SparseMatrix<double>::InnerIterator entry(lower, column); entry; ++entry) {
      field_.push_back({node_at[entry.row()], node_at[column], -entry.value()});
    }
  }
  std::vector<double> row(graph.size());
  std::vector<double> variance(graph.size());
  for (std::size_t i = 0; i < kPilotRows; ++i) {
    fill_errors([&] { return random.normal(); }, row);
    for (Node v = 0; v < graph.size(); ++v) variance[v] += row[v] * row[v] / kPilotRows;
  }
  for (Node v = 0; v < graph.size(); ++v) {
    if (!graph.neighbours(v).empty()) scale_[v] = 1 / std::sqrt(variance[v]);
  }
}

void GaussianModel::choose_shared_terms(const Graph& graph, Random& random,
                                        const EdgeWeights& weights) {
  std::vector<double> room(graph.size());  // keeps a node's shared terms below 3/4 of its error
  for (Node v = 0; v < graph.size(); ++v) {
    room[v] = 5.0 / 3 / std::max(5.0 / 3, static_cast<double>(graph.spouses(v).size()));
  }
  std::vector<double> own(graph.size(), 1);
  for (const Edge& edge : graph.edges()) {
    if (edge.ends != kBidirected) continue;
    const double share = random.uniform(0.25, 0.45);
    SharedTerm term{edge.from, edge.to, std::sqrt(share * room[edge.from]),
                    with_random_sign(std::sqrt(share * room[edge.to]), random)};
    if (const auto given = weights.find(edge); given != weights.end()) {
      term.at_a = std::sqrt(std::abs(given->second));
      term.at_b = std::copysign(term.at_a, given->second);
    }
    own[edge.from] -= term.at_a * term.at_a;
    own[edge.to] -= term.at_b * term.at_b;
    shared_.push_back(term);
  }
  constexpr double kRounding = 1e-9;
  for (Node v = 0; v < graph.size(); ++v)
    scale_[v] *= std::sqrt(own[v] > kRounding ? own[v] : kSpareVariance);
}

void GaussianModel::choose_arrows(const Graph& graph, Random& random, const EdgeWeights& weights) {
  std::vector<std::array<float, kPilotRows>> pilot(graph.size());
  std::vector<double> row(graph.size());
  for (std::size_t i = 0; i < kPilotRows; ++i) {
    fill_errors([&] { return random.normal(); }, row);
    for (Node v = 0; v < graph.size(); ++v) pilot[v][i] = static_cast<float>(row[v]);
  }
  // A parent acts as if its variance were at most 2, or variances would grow along every path.
  std::vector<double> damping(graph.size());
  for (const Node v : topological_order(graph)) {
    for (const Node p : graph.parents(v)) {
      const double weight = given_or(
          weights, {p, v, kArrow}, damping[p] * with_random_sign(random.uniform(0.3, 0.9), random));
      arrows_.push_back({p, v, weight});
      for (std::size_t i = 0; i < kPilotRows; ++i) {
        pilot[v][i] += static_cast<float>(weight) * pilot[p][i];
      }
    }
    const double squares =
        std::inner_product(pilot[v].begin(), pilot[v].end(), pilot[v].begin(), 0.0);
    if (!std::isfinite(squares))
      fail("the weights make the values of '{}' too large; use smaller ones", names_[v]);
    damping[v] = std::min(1.0, std::sqrt(2 * kPilotRows / squares));
  }
}

void GaussianModel::draw(Random& random, std::span<double> row) const {
  fill_errors([&] { return random.normal(); }, row);
  apply_terms(arrows_, row);
}

std::vector<double> GaussianModel::covariance() const {
  const std::size_t n = names_.size();
  std::vector<double> sum(n * n);
  std::vector<double> effect(n);
  for (std::size_t chosen = 0; chosen < n + shared_.size(); ++chosen) {
    std::size_t next = 0;
    fill_errors([&] { return next++ == chosen ? 1.0 : 0.0; }, effect);
    apply_terms(arrows_, effect);
    for (std::size_t a = 0; a < n; ++a) {
      if (effect[a] == 0) continue;
      for (std::size_t b = 0; b < n; ++b) sum[a * n + b] += effect[a] * effect[b];
    }
  }
  return sum;
}

Dataset sample(const GaussianModel& model, std::size_t rows, Random& random,
               const Context& context) {
  const Node n = model.names().size();
  Dataset data{model.names(), all_nodes(n), rows, std::vector<Column>(n), {}};
  std::vector<double> row(n);
  for (Column& column : data.columns) column.values.reserve(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    if (i % rows_per_checkpoint(n) == 0) context.checkpoint("rows", i, rows);
    model.draw(random, row);
    for (Node v = 0; v < n; ++v) data.columns[v].values.push_back(row[v]);
  }
  return data;
}

}  // namespace sepset
