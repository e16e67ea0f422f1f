// What the fits of categories and of mixed columns share: the complete rows, the member of the
// model's class that they take, and the figures that judge a fit.
//
// Cost: one pass over the graph's columns, and polynomial time for an equivalent graph.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

struct TableFit {
  Diagram member;  ///< The graph that was fitted.
  std::string reading;
  std::size_t rows = 0;             ///< Those that were used.
  std::size_t incomplete_rows = 0;  ///< Those that were not.
  /// What the rows that were used are worth, if they have weights (Kish 1965).
  std::optional<double> effective_rows;
  std::size_t groups = 0;  ///< Among those rows, if there are two or more.
  /// With weights or groups: what the deviance was divided by (Rao and Scott 1984). At least 1.
  std::optional<double> design_effect;
  std::vector<std::string> ignored_columns;  ///< Those outside the graph.

  /// Against the complete graph; absent if that cannot be fitted.
  std::optional<double> deviance;
  std::optional<double> df;  ///< A whole number, which can be past the range of integers.
  std::optional<double> log_p;
  std::string no_test;  ///< Why `log_p` is absent.
  double log_likelihood = 0;
  std::size_t parameters = 0;
  double bic = 0;  ///< -2 log-likelihood + parameters * log(rows).
  bool converged = true;

  /// Returns the rows that are complete in the nodes of `fitted`, numbered as there, with only the
  /// levels that occur in them, and with weights that add up to `effective_rows`. Throws if a
  /// column is constant there. Warns of a series, whose rows are taken as independent.
  Dataset begin(const Dataset& data, const Model& fitted, const Context& context);
  double rows_worth() const { return effective_rows.value_or(static_cast<double>(rows)); }
  /// Fills in what follows from `log_likelihood`, `parameters`, `deviance` and `df`. There is no
  /// test if `no_test` gives a reason.
  /// The effective parameters (sampling_units.hpp) are those of the graph, and those that the
  /// complete graph has besides. They count only with weights or groups.
  void finish(double effective_parameters, std::optional<double> effective_df,
              const Context& context);
};

/// The model through its MAG if it is not maximal. If that graph is outside the family, or has `--`
/// edges, then through an equivalent one that is and has not, if there is any; a DAG comes first.
/// The family is `dag` or `mag`. The nodes of `past` get no edges but arrows to the others.
std::optional<Model> member_without_lines(const Model& model, GraphClass family, Nodes past = {});

}  // namespace sepset
