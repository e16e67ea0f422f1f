#include "sepset/stats/additive/complete_rows.hpp"

#include "sepset/stats/common/distributions.hpp"

namespace sepset {

std::vector<Pair> unconfirmed_edges(const Design& design, const Graph& dag) {
  constexpr std::size_t kLeastRowsForAColumn = 10;
  constexpr double kLogLevel = -9;
  std::vector<Pair> unconfirmed;
  for (Node v = 0; v < design.size(); ++v) {
    const NodeSet parents = dag.parents(v);
    Rows rows;
    for (std::uint32_t r = 0; r < design.rows(); ++r) {
      if (design[v].has(r) &&
          std::ranges::all_of(parents, [&](Node u) { return design[u].has(r); }))
        rows.push_back(r);
    }
    std::vector<std::span<const double>> family;
    std::vector<Node> owners;
    for (const Node u : with(parents, v)) {
      for (const Node c : u == v ? design[v].response() : Nodes(design[u].columns)) {
        family.emplace_back(design.sample(c));
        owners.push_back(u);
      }
    }
    if (rows.size() == design.rows() || rows.size() < kLeastRowsForAColumn * family.size())
      continue;
    const Correlations complete = correlations_on_rows(family, rows);
    const auto log_variance_without = [&](Node parent) {
      std::vector<Node> given;
      std::vector<Node> response;
      for (Node c = 0; c < std::ssize(owners); ++c) {
        if (owners[c] != parent) (owners[c] == v ? response : given).push_back(c);
      }
      PartialRegression regression;
      regression.fit(complete, std::move(given));
      Matrix covariances;
      regression.partial(response, covariances);
      Cholesky factor;
      factor.factor(covariances);
      return factor.log_determinant();
    };
    const double with_all = log_variance_without(kNoNode);
    for (const Node u : parents) {
      const double statistic =
          static_cast<double>(rows.size() - family.size()) * (log_variance_without(u) - with_all);
      if (log_chi_squared_tail(std::max(statistic, 0.0),
                               static_cast<double>(design[u].columns.size() * design[v].width)) >
          kLogLevel)
        unconfirmed.push_back(pair_of(u, v));
    }
  }
  return unconfirmed;
}

}  // namespace sepset
