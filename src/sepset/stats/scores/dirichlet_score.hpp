// The score for categories: a Dirichlet marginal likelihood whose prior is centred on the child's
// own distribution. With n_jk the count of level k in stratum j of the parents, and p_k its share
// of all rows,
//
//   Σ_j [ ln Γ(a) - ln Γ(a + n_j) + Σ_k ( ln Γ(a p_k + n_jk) - ln Γ(a p_k) ) ]
//
// at the best of a few concentrations a, less penalty / 2 * log(max(variables, 20)) for each
// parent. A small concentration suits near-deterministic tables, and a large one weak effects.
//
// A child without parents has Σ_k n_k ln p_k, less what the largest concentration would charge for
// its levels, but at most the cost of a parent. Without that bound, a useless parent with many
// levels would win just by spreading the rows thin.
//
// Weighted or dependent rows count as the fractions that they are worth for a typical pair of
// variables. The edge of a pair with a larger design effect costs more.
//
// Cost: one contingency table for each new set of parents; scores are cached.
#pragma once

#include <array>

#include "sepset/run/context.hpp"
#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class DirichletScore : public LocalScore {
 public:
  /// The tabulator and its data must outlive the score.
  DirichletScore(const Dataset& data, const Tabulator& tabulator, double penalty,
                 const Context& context);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  ScoreTraits traits() const override;
  double log_bayes_factor(Node child, Nodes others, Node parent) const override;
  double observed_share(Node v) const override { return data_.observed_share(v); }

  double parent_cost() const { return parent_cost_; }
  /// Saves counting this table of the child by a further parent again.
  void remember(Node child, Nodes parents, Node further, const ContingencyTable& table) const;

 private:
  static constexpr std::size_t kConcentrations = 6;
  /// One for each concentration, in fixed point, so that the order of a sum cannot matter.
  using Terms = std::array<std::int64_t, kConcentrations>;

  /// ln Γ(a share + worth n) - ln Γ(a share), from a table where n is small.
  class Rising {
   public:
    Rising(double share, double worth, std::size_t tabled);
    /// Over the counts of the items, each by its own function.
    template <class Item, class RisingOf>
    static Terms sum(std::span<const Item> items, const RisingOf& rising_of);

   private:
    void add_untabled(std::uint32_t n, Terms& sums) const;

    double share_;
    double worth_;
    std::array<double, kConcentrations> log_gamma_;
    std::size_t tabled_;
    std::vector<Terms> table_;
  };

  double root_cost(Node child) const;
  double cost(Node child, Nodes parents) const;
  double marginal_likelihood(Node child, const ContingencyTable& table) const;

  const Dataset& data_;
  const Tabulator& tabulator_;
  double parent_cost_;
  double typical_effect_;
  double worth_;  // of one of the tabulator's units
  Rising strata_;
  std::vector<std::vector<Rising>> cells_;  // by child and level
  std::vector<double> without_parents_;
  ScoreCache<double> cache_;
};

}  // namespace sepset
