// A score of the caller's own, as one function. Each value is asked for once, or again only after
// the cache has dropped it.
#pragma once

#include <functional>

#include "sepset/stats/common/score_cache.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class FunctionScore : public LocalScore {
 public:
  /// How well the parents explain the child, with any penalty taken off. Higher is better. It is
  /// called from several threads, unless the context has one.
  using Function = std::function<double(Node child, Nodes parents)>;

  explicit FunctionScore(Function function) : function_(std::move(function)) {}

  double value(Node child, Nodes parents, Nodes /*present*/) const override {
    return cache_.get(parent_set_hash(child, parents), [&] { return function_(child, parents); });
  }

 private:
  static constexpr std::size_t kRemembered = 1 << 20;

  Function function_;
  ScoreCache<double> cache_{kRemembered};
};

}  // namespace sepset
