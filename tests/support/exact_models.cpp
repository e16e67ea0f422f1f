#include "support/exact_models.hpp"

#include "sepset/graph/traversal.hpp"

namespace sepset {

Graph random_test_admg(Node nodes, double arrows, double bidirected, Random& random) {
  std::vector<Node> order = all_nodes(nodes);
  random.shuffle(order);
  std::vector<Edge> edges;
  for (Node i = 0; i < nodes; ++i) {
    for (Node j = i + 1; j < nodes; ++j) {
      if (random.chance(arrows)) edges.push_back({order[i], order[j], kArrow});
      if (random.chance(bidirected)) edges.push_back({order[i], order[j], kBidirected});
    }
  }
  return Graph(Names::numbered(nodes), edges);
}

std::vector<NodeSet> every_subset(Nodes nodes) {
  std::vector<NodeSet> subsets{{}};
  for (const Node v : nodes) {
    for (std::size_t i = 0, count = subsets.size(); i < count; ++i) {
      subsets.push_back(with(subsets[i], v));
    }
  }
  return subsets;
}

ExactLinearModel::ExactLinearModel(const Graph& admg, Random& random)
    : loadings_(admg.size(), std::vector<double>(admg.size())) {
  for (const Edge& edge : admg.edges()) {
    if (edge.ends != kBidirected) continue;
    for (Node v = 0; v < admg.size(); ++v) {
      loadings_[v].push_back(v == edge.from || v == edge.to ? random.uniform(0.5, 1.5) : 0);
    }
  }
  for (const Node v : topological_order(admg)) {
    loadings_[v][v] = 1;
    for (const Node parent : admg.parents(v)) {
      const double slope = random.uniform(0.5, 1.5);
      for (std::size_t i = 0; i < loadings_[v].size(); ++i) {
        loadings_[v][i] += slope * loadings_[parent][i];
      }
    }
  }
}

double ExactLinearModel::covariance(Node a, Node b, Nodes given) const {
  const auto dot = [](const std::vector<double>& one, const std::vector<double>& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  };
  std::vector<std::vector<double>> residuals = loadings_;
  for (const Node w : given) {
    const std::vector<double> axis = residuals[w];
    for (std::vector<double>& row : residuals) {
      const double slope = dot(row, axis) / dot(axis, axis);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] -= slope * axis[i];
    }
  }
  return dot(residuals[a], residuals[b]);
}

}  // namespace sepset
