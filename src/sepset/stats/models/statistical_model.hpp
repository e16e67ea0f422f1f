// A statistical model of a table gives the learner its test, its score for a child with parents
// and, if it has one, its score for a component. The models stand in one table, in models.cpp;
// docs/development.md shows how to add one.
#pragma once

#include <memory>
#include <set>

#include "sepset/base/words.hpp"
#include "sepset/stats/common/partial_association.hpp"
#include "sepset/stats/common/shared_statistics.hpp"
#include "sepset/stats/scores/component_score.hpp"
#include "sepset/stats/scores/local_score.hpp"
#include "sepset/stats/tests/independence_test.hpp"

namespace sepset {

/// `own` is a model's test that has no other name.
enum class TestKind : std::uint8_t { g2, mi, x2, fisher_z, mixed, g2_corrected, additive, own };

inline constexpr Vocabulary<TestKind, 8> kTestKinds{
    "test", {"g2", "mi", "x2", "fisher-z", "mixed", "g2-corrected", "additive", "own"}};

/// How a column entered a model.
enum class Treatment : std::uint8_t {
  values,
  ranks,
  trait,   ///< As a coarse reading of a Gaussian trait.
  labels,  ///< As categories without order.
};

inline constexpr Vocabulary<Treatment, 4> kTreatments{"treatment",
                                                      {"values", "ranks", "trait", "labels"}};

/// What a model made of the data, for the summary.
struct ModelReport {
  std::vector<Treatment> columns = {};  ///< By node, or empty.
  std::set<Pair> curved = {};
  std::size_t wild_cells = 0;
  std::vector<std::uint32_t> wild_rows =
      {};                                ///< Those with a wild cell, the one with the most first.
  std::vector<std::string> trends = {};  ///< What was taken out of a time series.
};

/// The model must outlive the scores that it gives.
class StatisticalModel {
 public:
  virtual ~StatisticalModel() = default;

  virtual const IndependenceTest& test() const = 0;
  virtual TestKind test_kind() const { return TestKind::own; }

  /// `penalty` scales the cost of an edge; 2 is usual.
  virtual std::unique_ptr<LocalScore> score(double penalty, const Context& context) const = 0;

  /// For graphs near `dag`, which the score has chosen. Without one, edges are judged by tests.
  virtual std::unique_ptr<ComponentScore> component_score(double /*penalty*/,
                                                          const Graph& /*dag*/) const {
    return nullptr;
  }

  /// Whether it gains by `refit` to a DAG that its score has chosen. That ends its earlier scores.
  virtual bool needs_graph() const { return false; }
  virtual void refit(const Graph& /*dag*/, const Context& /*context*/) {}

  /// For each pair, its association given the rest of `set`, which holds both. NaN if unknown.
  virtual std::vector<PartialAssociation> associations(Nodes /*set*/,
                                                       std::span<const Pair> pairs) const {
    return std::vector<PartialAssociation>(pairs.size());
  }
  /// Whether it holds variables fixed by splitting the rows, and so can hold only a few.
  virtual bool holds_tables() const { return false; }

  /// `member` is the graph that a search has found.
  virtual ModelReport report(double /*penalty*/, const Graph& /*member*/) const { return {}; }
};

/// A row of the table of models.
struct ModelEntry {
  std::string name;
  std::string needs;  ///< Such as "categories", for the message where it does not suit the data.
  bool (*suits)(const Dataset&);
  std::unique_ptr<StatisticalModel> (*make)(SharedStatistics&, const Context&);
  /// Whether it is the default for data that it suits, unless an earlier row is. Null for always.
  bool (*is_default)(const Dataset&, const Context&) = nullptr;
};

/// Adds a row at the end of the table, so that the model can be named. Throws if the name is taken.
void add_model(ModelEntry entry);

/// "categorical, linear, ...".
std::string model_choices();

/// The named model or, for an empty name, the default. Throws if the name is
/// unknown, or its model does not suit them.
ModelEntry choose_model(const Dataset& data, const std::string& name, const Context& context);

}  // namespace sepset
