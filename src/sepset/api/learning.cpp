#include "sepset/api/learning.hpp"

#include "sepset/io/data_summary.hpp"
#include "sepset/io/render/annotations.hpp"
#include "sepset/io/results/analysis.hpp"
#include "sepset/io/results/edge_table.hpp"
#include "sepset/io/results/explanation.hpp"
#include "sepset/io/results/figures.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::api {
namespace {

constinit const std::atomic<bool> kNeverCancelled = false;

bool names_a_file(const KnowledgeFiles& files) {
  return files.knowledge || files.require || files.forbid;
}

void warn_without_data(const LearningOptions& options, std::string_view when,
                       const Context& context) {
  const bool encoding_serves_knowledge =
      names_a_file(options.knowledge_files) && !options.was_given("--knowledge-encoding");
  for (const auto& row : DataReading::table()) {
    if (row.option.name == "--encoding" && encoding_serves_knowledge) continue;
    options.warn_unused({row.option.name}, when, context);
  }
  options.warn_unused({"--model", "--test"}, when, context);
}

}  // namespace

KnowledgeSpec LearningOptions::knowledge_about(const Names& names,
                                               const std::string& data_encoding) const {
  KnowledgeSpec knowledge = learner.knowledge;
  if (names_a_file(knowledge_files)) {
    if (knowledge != KnowledgeSpec{})
      fail("knowledge in memory does not combine with files; state the arrows in it");
    KnowledgeFiles files = knowledge_files;
    if (files.encoding.empty()) files.encoding = data_encoding;
    knowledge = read_knowledge(files, names);
  }
  for (const Node v : names.matching(causeless, "variable"))
    knowledge.causeless.push_back(names[v]);
  return knowledge;
}

std::string LearningResult::explanations() const {
  const Names& names = graph.names();
  if (!explained.empty())
    return explanation(analysis, names.at(explained[0]), names.at(explained[1])) + "\n";
  std::string text;
  for (const Edge& edge : analysis.learned.time.distinct_edges(graph.graph()))
    text += explanation(analysis, edge.from, edge.to) + "\n";
  for (const auto& [pair, evidence] : analysis.evidence.missing)
    text += explanation(analysis, pair.first, pair.second) + "\n";
  return text;
}

Json LearningResult::json() const {
  Json json = learned_json(analysis);
  put_figures(analysis, json);
  Json& run = json["run"];
  run["seed"] = seed;
  run["threads"] = threads;
  if (!command.empty()) run["command"] = command;
  if (data) run["data"] = summary_json(*data);
  if (own_function) run["test"] = "function";
  run["warnings"] = warnings;
  return json;
}

std::string LearningResult::notes() const { return describe(analysis); }

Learning::Learning(const DataHandle& data, LearningOptions options, const Context& context)
    : options_(std::move(options)) {
  const Context recording = log_.recording(context);
  settle_options(options_.learner.search, recording);
  if (!options_.hide.empty()) recording.warn("--hide has no effect without --oracle");
  data_ = data.read({.test = options_.learner.test}, data.is_loaded() ? context : recording);
  // Loaded data gave their warnings when they were loaded.
  if (data.is_loaded()) {
    for (const std::string& warning : data_->summary.warnings) log_.add(warning);
  }
  names_ = data_->dataset.names;
  options_.learner.knowledge = options_.knowledge_about(names_, data.reading().encoding);
  analyse_ = [data, loaded = data_](const LearningOptions& settled, const Context& run) {
    Analysis analysis = data.naming_source(
        [&] { return analyse(loaded->dataset, settled.learner, settled.analysis, run); });
    const bool weighs = settled.analysis.evidence || !settled.analysis.explain.empty();
    if (analysis.learned.tests == 0 && !weighs)
      settled.warn_unused({"--alpha"}, "in this run, which needed no test", run);
    return analysis;
  };
}

Learning::Learning(const GraphHandle& oracle, LearningOptions options, const Context& context)
    : options_(std::move(options)) {
  const Context recording = log_.recording(context);
  // An oracle cannot rank parents by strength, which leaves the order search very slow.
  settle_options(options_.learner.skip.empty() ? SearchKind::stable : SearchKind::order, recording);
  warn_without_data(options_, "with an oracle", recording);
  options_.warn_unused({"--alpha", "--penalty"}, "with an oracle", recording);
  const auto test = std::make_shared<const Oracle>(
      oracle.model().graph, unite(oracle.nodes(options_.hide), oracle.latent()), oracle.selected());
  names_ = test->names();
  options_.learner.knowledge = options_.knowledge_about(names_);
  analyse_ = [test](const LearningOptions& settled, const Context& run) {
    return analyse(test->names(), *test, settled.learner, settled.analysis, run);
  };
}

Learning::Learning(Names names, const IndependenceTest& test, LearningOptions options,
                   const Context& context)
    : options_(std::move(options)), names_(std::move(names)), own_function_(true) {
  const Context recording = log_.recording(context);
  settle_options(SearchKind::stable, recording);
  warn_without_data(options_, "with a function as the test", recording);
  options_.learner.knowledge = options_.knowledge_about(names_);
  analyse_ = [names = names_, &test](const LearningOptions& settled, const Context& run) {
    return analyse(names, test, settled.learner, settled.analysis, run);
  };
}

Learning::Learning(Names names, const LocalScore& score, LearningOptions options,
                   const Context& context)
    : options_(std::move(options)), names_(std::move(names)), own_function_(true) {
  const Context recording = log_.recording(context);
  settle_options(options_.learner.search, recording);
  warn_without_data(options_, "with a function as the score", recording);
  options_.warn_unused({"--alpha", "--penalty"}, "with a function as the score", recording);
  options_.learner.knowledge = options_.knowledge_about(names_);
  analyse_ = [names = names_, &score](const LearningOptions& settled, const Context& run) {
    return analyse(names, score, settled.learner, settled.analysis, run);
  };
}

void Learning::settle_options(SearchKind default_search, const Context& context) {
  if (options_.edge_table) require_writable(*options_.edge_table);
  if (options_.learner.undirected) {
    options_.warn_unused({"--search", "--skip", "--penalty"}, "with --class ug", context);
    options_.search = SearchKind::order;
  }
  const SearchKind search = options_.learner.search = options_.search.value_or(default_search);
  const std::string when = fmt::format("with --search {}", kSearchKinds(search));
  if (search == SearchKind::paper && options_.analysis.replicates == 0)
    options_.warn_unused({"--seed"}, when, context);
  if (search != SearchKind::order) options_.warn_unused({"--penalty", "--skip"}, when, context);
  if (!names_a_file(options_.knowledge_files))
    options_.warn_unused({"--knowledge-encoding"}, "without a file of knowledge", context);
}

std::string Learning::describe_data() const { return data_ ? describe(data_->summary) : ""; }

LearningResult Learning::run(const Context& context) const {
  const CancellationScope scope(kNeverCancelled);
  const WarningLog log;
  for (const std::string& warning : log_.messages()) log.add(warning);
  Context limited = log.recording(context);
  if (options_.time_limit) limited.limit_time(*options_.time_limit);
  LearningResult result(analyse_(options_, limited));
  if (data_) result.data = data_->summary;
  result.explained = options_.analysis.explain;
  result.own_function = own_function_;
  result.seed = context.seed;
  result.threads = context.workers();
  result.warnings = log.messages();
  if (options_.edge_table) write_file(*options_.edge_table, edge_table(result.json()));
  return result;
}

LearningAnswer Learning::answer(const Context& context) const {
  const CancellationScope scope(kNeverCancelled);
  const LearningResult result = run(context);
  Json json = result.json();
  GraphHandle graph = result.graph.with_annotations(annotations_of(json));
  return {std::move(json), describe_data() + result.notes(), std::move(graph)};
}

}  // namespace sepset::api
