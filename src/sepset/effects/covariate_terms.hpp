// The terms by which covariates enter a regression, so that curved confounding does not bias it.
//
// Each covariate enters as a line, or by its levels. Further terms come from a dictionary: powers,
// the logarithm, curves of the ranks (stats/additive/curve_terms.hpp), bends and steps at
// quantiles, the step that predicts the exposure best, and products of two covariates. A term is
// taken if it predicts the exposure or the outcome. That is the double selection of Belloni,
// Chernozhukov and Hansen (2014): a term that is left out is weak in both, and the bias is the
// product of the two.
//
// Cost: O(rows * dictionary * terms taken), on at most 20,000 rows.
#pragma once

#include <string>

#include "sepset/effects/influence.hpp"

namespace sepset {

/// A column without holes, as an estimate uses it.
struct StudyVariable {
  std::string name;
  Values values;                         ///< Numbers, or positions among the levels.
  std::vector<std::string> levels = {};  ///< Empty for numbers. The first is the reference.

  bool is_number() const { return levels.empty(); }
  /// The numbers, or an indicator for each level but the first.
  std::vector<Values> columns() const;
};

inline constexpr std::size_t kAlone = SIZE_MAX;

/// A function of the covariates, alone or times one column of the exposure.
struct CovariateTerm {
  std::size_t function;
  std::size_t times = kAlone;

  bool operator==(const CovariateTerm&) const = default;
};

class TermDictionary {
 public:
  /// `within` takes each group's means out before terms are compared.
  TermDictionary(std::span<const StudyVariable> covariates, const Values& exposure,
                 const Sampling& sampling, bool within);

  /// Functions 0 to `lines() - 1` are the covariates' own columns, standardized.
  std::size_t lines() const { return lines_.size(); }
  Values values(std::size_t function) const;

  /// Appends those that predict the response beyond `terms` and the columns of `exposure`, until
  /// there are `most`. With an exposure, its products with smooth terms are tried too.
  void select(std::vector<CovariateTerm>& terms, const Values& response, const Values& weight,
              std::span<const Values> exposure, std::size_t most) const;

 private:
  struct Function {
    std::size_t line;
    std::size_t curve = kAlone;   // its position among the curves of that line
    std::size_t second = kAlone;  // the other line of a product
    bool is_smooth = true;
    Values sample = {};
  };

  std::vector<Values> curves_of(std::size_t line) const;
  Values on_sample(const Values& values) const;

  const Sampling& sampling_;
  bool within_;
  std::vector<Values> lines_;
  std::vector<const Values*> numbers_;  // for each line its covariate, or null for a level
  std::size_t knots_ = 0;
  Values cuts_;  // for each line, where its best step is
  std::vector<std::size_t> sample_;
  std::vector<Function> functions_;
  mutable std::pair<std::size_t, std::vector<Values>> last_curves_ = {kAlone, {}};
};

/// Row by row.
Values product_of(Values a, const Values& b);

}  // namespace sepset
