#include "sepset/api/effect.hpp"

#include <cmath>

#include "sepset/data/dependent_rows.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/io/results/effect_report.hpp"

namespace sepset::api {
namespace {

// The options of `learn` that the bootstrap of an effect takes over.
const std::vector<std::string> kRelearningOptions = {
    "--search",    "--model",   "--alpha",  "--penalty",           "--no-causes",
    "--knowledge", "--require", "--forbid", "--knowledge-encoding"};

OptionTable<EffectOptions> effect_option_rows() {
  OptionTable<EffectOptions> rows = {
      {{"X", Arity::optional, "The exposure (default: the node flagged so)"},
       [](auto& options, auto& value) { options.question.exposure = value.text(); }},
      {{"Y", Arity::optional, "The outcome (default: the node flagged so)"},
       [](auto& options, auto& value) { options.question.outcome = value.text(); }},
      {{"--given", Arity::list_or_all,
        "Adjust for this set, if it is valid (default: the optimal one)", "NODE"},
       [](auto& options, auto& value) { options.question.given = value.list(); }},
      {{"--direct", Arity::flag, "The effect that passes through no other node"},
       [](auto& options, auto&) { options.question.direct = true; }},
      {{"--reference", Arity::optional,
        "Compare the exposure's levels with this one (default: the first)", "LEVEL"},
       [](auto& options, auto& value) { options.question.reference = value.text(); }},
      {{"--event", Arity::optional,
        "Give the risk of this level of the outcome (default: the second of two)", "LEVEL"},
       [](auto& options, auto& value) { options.question.event = value.text(); }},
      {{"--bootstrap", Arity::optional,
        "Learn the graph again from N resamples, for wider intervals that allow for that", "N"},
       [](auto& options, auto& value) { options.replicates = value.integer(0, kMostReplicates); }},
      {{"--class", Arity::optional, "The class that the bootstrap learns (default: the graph's)",
        "CLASS", words_of(kLearnedClasses)},
       [](auto& options, auto& value) {
         LearnOptions learner;
         set_class(learner, kLearnedClasses.parse(value.text()));
         if (learner.undirected) fail("the class ug says nothing of causes; choose another");
         options.family = learner.family;
       }}};
  for (const OptionRow<LearningOptions>& row : LearningOptions::table()) {
    if (std::ranges::count(kRelearningOptions, row.option.name) == 0) continue;
    rows.push_back(
        {row.option, [&row](auto& options, auto& value) { row.read(options.learning, value); }});
    rows.back().option.help = "For the bootstrap, as in `learn`";
  }
  return rows;
}

std::string only_flagged(const GraphHandle& graph, const std::string& flag) {
  const NameList names = graph.flagged(flag);
  if (names.size() == 1) return names[0];
  fail("name X and Y, or flag one node of the graph as [{}]{}", flag,
       names.empty() ? "" : "; it has " + listing(names));
}

// The table may lack nodes of the graph, and a fault in a column outside the graph stops nothing.
std::shared_ptr<const LoadedData> read_for_effect(const DataHandle& data, const GraphHandle& graph,
                                                  const Context& context) {
  try {
    auto loaded = data.read({}, context);
    // Labels that were taken for subjects, and left out, are needed if they are a node.
    const auto is_subject_node = [&](const LeftOut& column) {
      return column.reason == Omission::identifiers && graph.names().find(column.name) &&
             !loaded->summary.roles.groups && loaded->dataset.row_facts.groups() > 1;
    };
    const auto subjects = std::ranges::find_if(loaded->summary.left_out, is_subject_node);
    if (subjects == loaded->summary.left_out.end()) return loaded;
    NameList columns{subjects->name};
    for (const ColumnSummary& column : loaded->summary.columns) columns.push_back(column.name);
    Context quiet = context;
    quiet.on_warning = nullptr;
    return data.read({columns}, quiet);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    NameList columns = graph.names().of(subtract(all_nodes(graph.names().size()), graph.latent()));
    std::erase_if(columns, [&](const auto& name) { return data.reading().typing.roles.has(name); });
    try {
      return data.read({columns}, context);
    } catch (const Error&) {
      throw error;
    }
  }
}

// A tier stays in its place, even if no name is left in it.
template <class IsDropped>
KnowledgeSpec without_names(KnowledgeSpec spec, const IsDropped& is_dropped) {
  for (KnowledgeSpec::Tier& tier : spec.tiers) std::erase_if(tier.names, is_dropped);
  std::erase_if(spec.causeless, is_dropped);
  for (KnowledgeSpec::Pairs* pairs :
       {&spec.forbidden, &spec.required, &spec.adjacent, &spec.apart}) {
    std::erase_if(*pairs, [&](const auto& pair) {
      return is_dropped(pair.first) || is_dropped(pair.second);
    });
  }
  return spec;
}

// The knowledge may be that of `learn`, and so speak of columns of the table that the graph lacks.
LearnOptions relearning(const EffectOptions& options, const GraphHandle& graph, const Names& table,
                        const std::string& encoding, const Context& context) {
  LearnOptions learner = options.learning.learner;
  learner.search = options.learning.search.value_or(learner.search);
  learner.family = options.family.value_or(default_class(graph.model()));
  learner.knowledge = without_names(
      options.learning.knowledge_about(table, encoding),
      [&](const std::string& name) { return table.find(name) && !graph.names().find(name); });
  if (learner.search != SearchKind::order)
    options.warn_unused({"--penalty"},
                        fmt::format("with --search {}", kSearchKinds(learner.search)), context);
  return learner;
}

}  // namespace

const OptionTable<EffectOptions>& EffectOptions::table() {
  static const OptionTable<EffectOptions> rows = effect_option_rows();
  return rows;
}

std::string EffectAnswer::text() const { return describe(study); }
Json EffectAnswer::json() const { return effect_json(study); }

EffectAnswer effect(const DataHandle& data, const GraphHandle& graph, const EffectOptions& options,
                    const Context& context) {
  EffectQuestion question = options.question;
  EffectSetting setting;
  if (question.exposure.empty() != question.outcome.empty()) fail("name both X and Y, or neither");
  if (question.exposure.empty()) {
    question.exposure = only_flagged(graph, "exposure");
    question.outcome = only_flagged(graph, "outcome");
    if (!question.given) setting.adjusted = graph.flagged("adjusted");
  }
  graph.model();
  graph.nodes({question.exposure, question.outcome});
  const TypingOptions& typing = data.reading().typing;
  if (typing.transform.value_or(Transform::none) != Transform::none)
    fail("an effect is in the units of the table, so leave out --transform");
  setting.group = typing.roles.group;
  if (typing.roles.regime.size() == 1) setting.regime = typing.roles.regime[0];
  if (options.replicates == 0) {
    options.warn_unused({"--class"}, "without --bootstrap", context);
    options.warn_unused(kRelearningOptions, "without --bootstrap", context);
    if (options.learning.learner.knowledge != KnowledgeSpec{})
      context.warn("--knowledge has no effect without --bootstrap");
  }

  const auto loaded = read_for_effect(data, graph, context);
  std::optional<Dataset> ungrouped;
  if (!loaded->summary.roles.groups)
    ungrouped = without_groups_of_a_node(loaded->dataset, graph.names(), context);
  const Dataset& table = ungrouped ? *ungrouped : loaded->dataset;
  EffectAnswer answer;
  answer.study = study_effect(table, graph.diagram(), question, setting, context);
  if (options.replicates > 0 && answer.study.is_identified()) {
    NodeSet columns = all_nodes(table.size());
    std::erase_if(columns, [&](Node v) { return !graph.names().find(table.names[v]); });
    const Dataset own = select_variables(table, columns);
    const LearnOptions learner =
        relearning(options, graph, table.names, data.reading().encoding, context);
    bootstrap_effects(answer.study, own, learner, options.replicates, context);
  }
  return answer;
}

}  // namespace sepset::api
