// What a likelihood must allow for where rows have weights or come in groups. The units of the
// sample are then the groups, or else the rows, and the variance of a sum is read from how much the
// units' own sums vary (Binder 1983).
//
// A model's effective parameters are the trace of that variance of its scores, over the variance
// that independent rows would have. A true model's deviance has the mean of the effective
// parameters that it lacks (Rao and Scott 1984).
//
// Cost: linear in the rows for each margin of a table; O(rows * c + units * c²) for c coefficients.
#pragma once

#include <functional>

#include "sepset/data/dataset.hpp"
#include "sepset/kernels/matrix.hpp"

namespace sepset {

class SamplingUnits {
 public:
  /// The data must be complete, and outlive this.
  explicit SamplingUnits(const Dataset& data);

  /// Whether the rows have neither weights nor groups.
  bool are_plain_rows() const { return data_.row_facts.weight.empty() && !are_groups(); }
  bool are_groups() const { return data_.row_facts.groups() > 1; }
  double weight(std::size_t row) const {
    return data_.row_facts.weight.empty() ? 1 : data_.row_facts.weight[row];
  }

  /// Those of the free table of these categories.
  double effective_parameters(Nodes margin) const;

  /// Turns the covariance that independent rows would give into the sandwich, and returns the
  /// effective parameters. `add_score(row, weight, sums)` adds the row's score times the weight.
  double make_robust(Matrix& covariance,
                     const std::function<void(std::size_t, double, double*)>& add_score) const;

 private:
  bool ends_unit(std::size_t row) const;

  const Dataset& data_;
  double correction_;  // the units, over one less
};

}  // namespace sepset
