// The rows that one estimate uses, how they depend on each other, and what is adjusted for besides
// the graph's set:
//
//   regimes   which one a row is from
//   groups    with fewer than eight, which one a row is from; more are the units of the errors
//   a series  the values in the row before, which make the effect that within one step, and time
//   lags      time, and the trends and cycles that the learner takes out too
//   (stats/additive/trends.hpp)
//
// Cost: linear in the cells of the columns.
#pragma once

#include "sepset/data/dataset.hpp"
#include "sepset/effects/covariate_terms.hpp"
#include "sepset/effects/recipe.hpp"

namespace sepset {

/// What became of the table's rows.
struct RowAccount {
  std::size_t used = 0;
  std::size_t incomplete = 0;
  std::size_t of_other_regimes = 0;
  std::vector<std::string> remarks = {};  ///< On weights, groups, time and regimes.
};

class StudyRows {
 public:
  /// `usable` says for each regime whether its rows are. Throws if no row is left.
  StudyRows(const Dataset& data, const EffectQuestion& question, const EffectRecipe& recipe,
            const std::vector<bool>& usable);

  const Sampling& sampling() const { return sampling_; }
  const RowAccount& account() const { return account_; }

  /// With only the levels that occur.
  StudyVariable variable(const std::string& name) const;
  /// The same, but as numbers if it has more than two levels, which are numbers and were not
  /// declared to be mere labels: a count, a rating or a dose.
  StudyVariable measure(const std::string& name) const;
  /// These variables, and what is adjusted for besides.
  std::vector<StudyVariable> covariates(const std::vector<std::string>& names) const;

 private:
  StudyVariable on_rows(const std::string& name, std::size_t back) const;
  void choose_rows(const std::vector<std::string>& names, const std::vector<bool>& usable,
                   bool needs_row_before);
  bool changes_often(const std::string& name) const;
  void allow_for_regimes(const StudyVariable& exposure);
  void allow_for_groups(const StudyVariable& compared);
  void allow_for_time();
  void allow_for_trends(const std::vector<std::string>& names);
  void check_length_of_series(std::size_t groups);

  const Dataset& data_;
  std::vector<std::uint32_t> rows_;
  Sampling sampling_;
  std::vector<StudyVariable> background_;
  RowAccount account_;
};

}  // namespace sepset
