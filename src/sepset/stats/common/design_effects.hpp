// How much less dependent rows say about a pair of variables than independent rows would.
//
// If two variables are independent, with autocorrelations a(k) and b(k), then their correlation
// varies 1 + 2 Σ a(k) b(k) times as much as on independent rows (Bartlett 1935). Where only rows of
// one group are paired, the same sum is the design effect of a cluster sample (Kish 1965). Dividing
// a statistic by it is the first-order correction of Rao and Scott (1981). It never makes an edge.
//
// Cost: for each variable, some thousands of pairs of rows at each of O(log rows) distances.
#pragma once

#include <functional>

#include "sepset/data/dataset.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

class DesignEffects {
 public:
  /// The autocorrelation of a variable, between the given rows and those `distance` further on.
  using Autocorrelation =
      std::function<double(Node, std::span<const std::uint32_t> rows, std::size_t distance)>;

  /// Of independent rows.
  DesignEffects() = default;
  DesignEffects(Node variables, std::size_t rows, const RowFacts& facts,
                const Autocorrelation& autocorrelation, const Context& context);

  bool empty() const { return profiles_.empty(); }
  /// At least 1.
  double of(Node a, Node b) const;
  /// The median and the largest over the pairs, or over many of them.
  double typical() const { return quantile(0.5); }
  double largest() const { return quantile(1); }

  /// For a variable that is constant within groups, the effect with another variable v is at least
  /// `with_group_level[v]`.
  void set_group_level(NodeSet nodes, std::vector<double> with_group_level);

 private:
  double quantile(double share) const;

  std::vector<std::vector<double>> profiles_;  // weighted autocorrelations, by variable
  NodeSet group_level_;
  std::vector<double> with_group_level_;
};

/// The design effect of unequal weights: the rows, over Kish's (1965) effective sample size.
double effect_of_weights(std::span<const double> weights);

/// Of the categorical variables, from Cohen's kappa. `within_groups` takes chance from the shares
/// in each group, and so leaves out what the groups explain.
DesignEffects design_effects_of_categories(const Dataset& data, bool within_groups,
                                           const Context& context);

}  // namespace sepset
