// The regressors of the additive model, and their correlations. Scores and tests read only these,
// and a sample of the rows.
//
// A variable has one column for its line, or one for each of its labels but one (embedding.hpp).
// They are its response as a child, and its first regressors as a parent. Its curve terms follow.
// Column v is the first column of variable v, so a graph's nodes can index the correlations.
//
// Grouped, serial and weighted rows are allowed for here (row_allowance.hpp).
//
// Cost: O(rows * columns²), once.
#pragma once

#include "sepset/graph/graph.hpp"
#include "sepset/kernels/kernels.hpp"
#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/additive/survey.hpp"
#include "sepset/stats/additive/vectors.hpp"
#include "sepset/stats/common/partial_regression.hpp"

namespace sepset {

class Design {
 public:
  struct Variable {
    std::vector<Node> columns;
    std::size_t width = 1;  ///< The columns before the curve terms.
    /// Entry k is the largest excess kurtosis among the first k + 1 columns, and not negative.
    Values kurtosis;
    bool is_labels = false;
    bool has_density = false;  ///< Its values are neither coarse nor labels.
    /// The share of its evidence that is left if it is taken as a coarse reading of a trait.
    double efficiency = 1;
    std::vector<kernels::Word> present;  ///< A bit for each row; empty if it has all.

    bool has(std::uint32_t row) const {
      return present.empty() || (present[row / 64] >> row % 64 & 1) != 0;
    }
    Nodes response() const { return Nodes(columns).first(width); }
    double response_kurtosis() const { return kurtosis[width - 1]; }
  };

  Design(const Dataset& data, const Survey& plan, const Context& context);

  Node size() const { return static_cast<Node>(variables_.size()); }
  const Variable& operator[](Node v) const { return variables_[v]; }
  /// Their number of rows is that of independent rows of equal weight which would say as much.
  const Correlations& correlations() const { return correlations_; }
  /// Those of the data, but for the first of a series.
  std::size_t rows() const { return rows_; }
  const RowAllowance& allowance() const { return allowance_; }
  bool has_curves() const { return has_curves_; }
  /// Whether the correlations are those of the traits behind coarse readings (traits.hpp).
  bool reads_traits() const { return reads_traits_; }

  /// The rows that have all these variables.
  double shared_rows(Nodes nodes) const;
  /// The mean share of the rows that a variable has.
  double observed_share() const { return observed_share_; }

  /// Whether it has curves and so many holes that `refit` would matter. All rows are then sampled.
  bool needs_graph() const;
  /// Fills the holes again, by the additive model of this DAG (redrawing.hpp).
  void refit(const Graph& dag, const Rows& order, const Context& context);

  /// A column on the sampled rows, with expected values in its holes.
  const Values& sample(Node column) const { return sample_[column]; }
  /// What a regression leaves of it.
  void sample_residuals(const PartialRegression& regression, Node column, Values& result) const;
  /// The roots of the sampled rows' weights, or nothing.
  const Values& sample_roots() const { return sample_roots_; }
  /// The positions among the sampled rows that lack one of these variables.
  Rows incomplete_in_sample(Nodes nodes) const;

 private:
  void describe_columns(const std::vector<Values>& columns, const Context& context);
  void keep_sample(std::vector<Values> columns, const Rows& sample);

  std::vector<Variable> variables_;
  Correlations correlations_;
  std::size_t rows_ = 0;
  RowAllowance allowance_;
  bool has_plain_rows_;
  std::vector<Values> sample_;
  Values sample_roots_;
  std::vector<Rows> sample_holes_;  // by node
  double observed_share_ = 1;
  bool has_curves_ = false;
  bool reads_traits_ = false;
};

}  // namespace sepset
