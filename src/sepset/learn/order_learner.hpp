// The default learner, in five stages.
//
//   order   a sparse DAG that covers the distribution (order/order_search.hpp), less the edges that
//           chance explains (order/chance_edges.hpp)
//   thin    tests remove the edges that only a DAG needs (refine/thinning.hpp)
//   refine  a walk over the legal graphs of the class, if the statistical model can score a
//           component (refine/refinement.hpp)
//   retest  if it cannot, tests find the triplexes that the DAG had to give up (refine/retest.hpp)
//   orient  the marks that the class shares (search/assumed_marks.hpp), which learn.cpp adds
//
// The first stage is that of Andrews et al. (2023); the others are this project's own. Their cost
// is near linear in the variables of a sparse graph, after one pass over all pairs.
#pragma once

#include <functional>
#include <memory>

#include "sepset/base/words.hpp"
#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/component_score.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

enum class Stage : std::uint8_t { order, thin, refine, retest, orient };

inline constexpr Vocabulary<Stage, 5> kStages{"stage",
                                              {"order", "thin", "refine", "retest", "orient"}};

struct OrderLearner {
  const LocalScore& score;
  /// As `StatisticalModel::component_score`. It is empty without a model, and may give null.
  std::function<std::unique_ptr<ComponentScore>(const Graph& dag)> component_score = {};
  /// Whether the score only counts edges by the test's verdicts, and so cannot confirm them.
  bool score_is_the_test = false;
  /// Without `order`, each variable chooses its parents among those before it in `given_order`.
  std::vector<Stage> skip = {};
  Nodes given_order = {};

  bool runs(Stage stage) const { return std::ranges::count(skip, stage) == 0; }
};

/// A member of the class that obeys the knowledge.
Graph learn_by_order(const Problem& problem, const OrderLearner& learner);

}  // namespace sepset
