// What the tests and scores of one data set have in common. Each part is computed when it is first
// asked for, so a search pays only for what it uses, and holds one copy.
#pragma once

#include <memory>

#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/correlations.hpp"

namespace sepset {

/// Ask for the parts while setting up, from one thread. The data must outlive this.
class SharedStatistics {
 public:
  explicit SharedStatistics(const Dataset& data) : data_(data) {}

  const Dataset& data() const { return data_; }

  const Tabulator& tabulator(const Context& context) {
    if (!tabulator_) tabulator_ = std::make_unique<Tabulator>(data_, context);
    return *tabulator_;
  }

  /// Of the columns as they are, which must all be numbers.
  const Correlations& correlations(const Context& context) {
    if (!correlations_)
      correlations_ = std::make_unique<Correlations>(sepset::correlations(data_, context));
    return *correlations_;
  }

 private:
  const Dataset& data_;
  std::unique_ptr<Tabulator> tabulator_;
  std::unique_ptr<Correlations> correlations_;
};

}  // namespace sepset
