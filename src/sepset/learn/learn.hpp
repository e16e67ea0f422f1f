// Learning a graph from data or from an oracle. The defaults for data are chosen here.
#pragma once

#include "sepset/graph/diagram.hpp"
#include "sepset/learn/constraint/missing_edges.hpp"
#include "sepset/learn/edge_sizes.hpp"
#include "sepset/learn/experiments.hpp"
#include "sepset/learn/order_learner.hpp"
#include "sepset/learn/search/verdicts.hpp"
#include "sepset/stats/statistics.hpp"
#include "sepset/stats/tests/oracle.hpp"

namespace sepset {

/// Every search looks at every pair.
inline constexpr Node kMostLearnedVariables = 30'000;

enum class SearchKind : std::uint8_t { order, stable, paper };

inline constexpr Vocabulary<SearchKind, 3> kSearchKinds{"search", {"order", "stable", "paper"}};

enum class LearnedClass : std::uint8_t { mamp, amp, mvr, dag, mag, ug };

inline constexpr Vocabulary<LearnedClass, 6> kLearnedClasses{
    "class", {"mamp", "amp", "mvr", "dag", "mag", "ug"}};

struct LearnOptions {
  GraphClass family = GraphClass::mamp;
  SearchKind search = SearchKind::order;
  std::optional<TestKind> test = {};  ///< By default, chosen by the columns.
  double alpha = 0.01;
  double penalty = 2;  ///< Scales what an edge costs in the order search's score.
  /// The most variables that a test is given. A node gets at most one parent more than that.
  std::optional<std::size_t> max_depth = {};
  KnowledgeSpec knowledge = {};
  std::string model = {};        ///< A statistical model. By default, chosen by the columns.
  std::vector<Stage> skip = {};  ///< Stages of the order search to leave out.
  /// Learns an undirected network, by a search of its own. The family must be `amp`.
  bool undirected = false;
};

/// The class as users name it.
inline std::string_view class_name(const LearnOptions& options) {
  return options.undirected ? kLearnedClasses(LearnedClass::ug) : kGraphClasses(options.family);
}

inline void set_class(LearnOptions& options, LearnedClass learned) {
  options.undirected = learned == LearnedClass::ug;
  options.family =
      options.undirected ? GraphClass::amp : kGraphClasses.parse(kLearnedClasses(learned));
}

struct Learned {
  /// The essential graph or PAG under its header, with the marks that knowledge and experiments
  /// add.
  Diagram diagram;
  /// With the test and the model that were used, if the source was data.
  LearnOptions options;
  /// One graph of the class that obeys the knowledge. The paper's search may have none.
  std::optional<Graph> member = {};
  /// Why the graph is no essential graph of the class. Only the paper's search can give one.
  std::optional<std::string> illegal = {};
  /// False if the deadline or an interrupt stopped the search.
  bool finished = true;
  Verdicts overruled = {};
  NodeSet untiered = {};                        ///< If the knowledge has tiers.
  std::vector<std::string> objections = {};     ///< Of the data, to the knowledge.
  std::vector<MissingEdge> missing_edges = {};  ///< Only after the order search on data.
  Experiments experiments = {};
  /// Its wild rows are counted among the user's, from 0.
  ModelReport report = {};
  EdgeSizes sizes = {};  ///< Only from data.
  std::size_t tests = 0;
  double seconds = 0;
  TimeSlices time = {};  ///< With lags. The diagram then repeats its edges; see over_time.hpp.
};

Learned learn(const Dataset& data, const LearnOptions& options = {}, const Context& context = {});

/// The essential graph or PAG alone, without the checks of it, for a search that is repeated often.
/// Throws if it is stopped.
Graph learn_graph(const Dataset& data, const LearnOptions& options, const Context& context);

/// From a score of the caller's own, which also takes the place of a test (score_test.hpp).
Learned learn(const Names& names, const LocalScore& score, const LearnOptions& options = {},
              const Context& context = {});

/// From a test of the caller's own, whose variables are numbered as in `names`. The order search
/// takes its answers to be free of error; on samples, use `stable`.
Learned learn(const Names& names, const IndependenceTest& test, const LearnOptions& options = {},
              const Context& context = {});

inline Learned learn(const Oracle& oracle, const LearnOptions& options = {},
                     const Context& context = {}) {
  return learn(oracle.names(), oracle, options, context);
}

}  // namespace sepset
