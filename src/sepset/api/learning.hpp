// Learning a graph from data, from the separations of another graph, or from the caller's own test
// or score. It has two steps, so that a front end can show what was read before the search starts.
#pragma once

#include "sepset/api/data_handle.hpp"
#include "sepset/api/graphs.hpp"
#include "sepset/api/warning_log.hpp"
#include "sepset/io/knowledge/knowledge_file.hpp"
#include "sepset/learn/analysis.hpp"

namespace sepset::api {

struct LearningOptions : GivenOptions {
  /// Its `knowledge` is stated in memory, and does not combine with `knowledge_files`.
  LearnOptions learner;
  /// Takes the place of the learner's `search`. Without it, a test of the caller's own gets
  /// `stable`, since the order search would take its answers to be free of error. So does an
  /// oracle, unless stages are skipped.
  std::optional<SearchKind> search;
  AnalysisOptions analysis;
  KnowledgeFiles knowledge_files;         ///< Without an encoding, they have that of the data.
  NameList causeless;                     ///< Names or patterns, which are added to the knowledge.
  std::optional<std::string> edge_table;  ///< A file that `run` writes.
  std::optional<double> time_limit;       ///< In seconds, from the start of the search.
  NameList hide;                          ///< Nodes of an oracle that are not observed.

  /// All that the options say about these variables. `data_encoding` is the files' default.
  KnowledgeSpec knowledge_about(const Names& names, const std::string& data_encoding = {}) const;

  static const OptionTable<LearningOptions>& table();
};

struct LearningResult : GraphResult {
  explicit LearningResult(Analysis found)
      : GraphResult(GraphHandle(found.learned.diagram)), analysis(std::move(found)) {}

  Analysis analysis;
  std::optional<DataSummary> data;
  NameList explained;         ///< The pair that was asked about, if any.
  bool own_function = false;  ///< The caller's own test or score answered.
  std::uint64_t seed = 0;
  int threads = 0;
  std::string command;  ///< A front end may record how it was called.
  std::vector<std::string> warnings;

  /// A line for the pair that was asked about, or else for each pair that was weighed.
  std::string explanations() const;

  Json json() const override;
  /// The summary of the search.
  std::string notes() const override;
};

/// A result in the form that the packages hand to their users.
struct LearningAnswer {
  Json json;
  std::string summary;  ///< Of the data and of the search.
  GraphHandle graph;    ///< With the annotations for its pictures.
};

/// Each constructor reads the inputs and warns of options that will have no effect.
class Learning {
 public:
  Learning(const DataHandle& data, LearningOptions options, const Context& context = {});
  /// The graph's separations stand in for tests.
  Learning(const GraphHandle& oracle, LearningOptions options, const Context& context = {});
  /// The variables of the test are numbered as in `names`. It must outlive this.
  Learning(Names names, const IndependenceTest& test, LearningOptions options,
           const Context& context = {});
  /// The same for a score.
  Learning(Names names, const LocalScore& score, LearningOptions options,
           const Context& context = {});

  const Names& names() const { return names_; }
  /// What was read, in words. Empty unless there are data.
  std::string describe_data() const;

  /// An interrupt or the time limit ends the search with the best graph so far. For that reason it
  /// does not heed a `CancellationScope`.
  LearningResult run(const Context& context = {}) const;
  /// The same, written out.
  LearningAnswer answer(const Context& context = {}) const;

 private:
  void settle_options(SearchKind default_search, const Context& context);

  LearningOptions options_;
  Names names_;
  std::shared_ptr<const LoadedData> data_;
  bool own_function_ = false;
  std::function<Analysis(const LearningOptions&, const Context&)> analyse_;
  WarningLog log_;
};

/// Both steps at once, from a `DataHandle` or an oracle.
template <class Source>
LearningResult learn(const Source& source, const LearningOptions& options = {},
                     const Context& context = {}) {
  return Learning(source, options, context).run(context);
}

/// The value of the caller's own score, which `call` has its calling thread compute. No value can
/// stand in for one that an interrupt cut short, so it is asked for once more. The search then ends
/// with its best graph. A second interrupt there, or an error, abandons it.
template <class LongCall>
double ask_for_score(LongCall& call, const std::function<double()>& score) {
  std::optional<double> value;
  const auto compute = [&] { value = score(); };
  const bool was_stopped = call.stopped();
  call.ask(compute);
  if (!value && !was_stopped) call.ask(compute);
  if (!value) fail_as_stopped();
  return *value;
}

}  // namespace sepset::api
