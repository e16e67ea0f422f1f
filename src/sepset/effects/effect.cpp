#include "sepset/effects/effect.hpp"

#include <cmath>
#include <mutex>

#include "sepset/causal/reading.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/effects/standardization.hpp"
#include "sepset/learn/evidence/resample.hpp"

namespace sepset {
namespace {

// Whether the estimate will adjust for the groups.
bool compares_within_groups(const Dataset& data, const EffectQuestion& question) {
  const StudyRows rows(data, question, {}, std::vector(data.row_facts.regimes.size(), true));
  return rows.sampling().dependence != RowDependence::groups ||
         varies_within_groups(rows.measure(question.exposure), rows.sampling());
}

void require_lags(const Dataset& data, const CausalGraph& graph) {
  const std::size_t lags = graph.time().lags();
  if (lags <= data.row_facts.lags) return;
  for (const Node v : subtract(graph.time().past(), graph.latent())) {
    if (graph.time().lag(v) > 0 && !data.names.find(graph.names()[v]))
      fail("the graph is a time series with '{}'; give --lags {}", graph.names()[v], lags);
  }
}

EffectResources resources_of(const Dataset& data, const Names& names,
                             const EffectQuestion& question, const EffectSetting& setting) {
  const NodeSet ends = data.names.at({question.exposure, question.outcome}, "column");
  EffectResources resources{{}, names.at(setting.adjusted)};
  for (Node v = 0; v < names.size(); ++v) {
    if (data.names.find(names[v])) continue;
    if (names[v] == setting.regime ||
        (names[v] == setting.group && compares_within_groups(data, question))) {
      resources.always = with(resources.always, v);
    } else {
      resources.lacking.push_back(v);
    }
  }
  resources.always = subtract(resources.always, resources.lacking);
  if (data.columns.empty()) return resources;
  resources.rows_with = [&data, names, ends](const NodeSet& set) {
    NodeSet columns = ends;
    for (const Node v : set) {
      if (const auto column = data.names.find(names[v])) columns.push_back(*column);
    }
    return shared_rows(data, columns).size();
  };
  return resources;
}

// The groups and regimes in a set are no columns, and are adjusted for in any case.
EffectEstimates estimate_on_columns(const Dataset& data, const EffectQuestion& question,
                                    EffectRecipe recipe) {
  std::erase_if(recipe.set, [&](const std::string& name) { return !data.names.find(name); });
  return estimate_effect(data, question, recipe);
}

bool is_without_path(const PossibleEffect& effect) {
  return effect.recipe && effect.recipe->method == EffectMethod::no_path;
}

const PossibleEffect& most_alike(const std::vector<PossibleEffect>& candidates,
                                 const PossibleEffect& effect) {
  return *std::ranges::min_element(candidates, {}, [&](const PossibleEffect& other) {
    std::vector<std::string> differing;
    std::ranges::set_symmetric_difference(other.route, effect.route, std::back_inserter(differing));
    return std::pair(is_without_path(other) != is_without_path(effect), differing.size());
  });
}

struct ReplicateEffect {
  Values values = {};  // for each contrast; empty if there is no number
  bool is_without_path = false;
};

class EffectReplicates {
 public:
  EffectReplicates(const EffectStudy& study, const Dataset& data, const LearnOptions& options)
      : study_(study), data_(data), options_(options) {}

  // One for each effect of the study.
  std::vector<ReplicateEffect> replicate(std::size_t index, const Context& context) {
    Random random(context.seed, ~std::uint64_t{index});
    Context own = Context::serial();
    own.seed = random.bits();
    own.interrupted = context.interrupted;
    const Dataset part = resample(data_, random);
    const Diagram diagram = learn(part, options_, own).diagram;
    context.throw_if_stopped();
    EffectQuestion question = study_.question;
    question.given.reset();
    std::vector<ReplicateEffect> found(study_.effects.size());
    try {
      const PossibleEffects possible = possible_effects(
          CausalGraph(diagram), diagram, question, resources_of(part, part.names, question, {}));
      for (std::size_t e = 0; e < found.size(); ++e) {
        const PossibleEffect& alike = most_alike(possible.effects, study_.effects[e]);
        if (study_.effects[e].recipe && alike.recipe)
          found[e] = {scaled_estimates(part, *alike.recipe), is_without_path(alike)};
      }
    } catch (const Error& error) {  // this graph or these rows give no number
      if (error.kind() != ErrorKind::bad_input) throw;
    }
    return found;
  }

 private:
  Values scaled_estimates(const Dataset& part, const EffectRecipe& recipe) {
    const std::vector<EffectContrast> all = on_all_rows(recipe);
    const std::vector<EffectContrast> own =
        estimate_effect(part, study_.question, recipe).contrasts;
    if (own.size() != all.size() || part.rows == data_.rows) return {};  // a level was not drawn
    const double scale =
        std::sqrt(static_cast<double>(part.rows) / static_cast<double>(data_.rows - part.rows));
    Values values;
    for (std::size_t k = 0; k < own.size(); ++k)
      values.push_back(std::lerp(all[k].difference.estimate, own[k].difference.estimate, scale));
    return values;
  }

  std::vector<EffectContrast> on_all_rows(const EffectRecipe& recipe) {
    {
      const std::lock_guard lock(mutex_);
      if (const auto known = known_.find(recipe); known != known_.end()) return known->second;
    }
    std::vector<EffectContrast> contrasts =
        estimate_effect(data_, study_.question, recipe).contrasts;
    const std::lock_guard lock(mutex_);
    return known_[recipe] = std::move(contrasts);
  }

  const EffectStudy& study_;
  const Dataset& data_;
  const LearnOptions& options_;
  std::mutex mutex_;
  std::map<EffectRecipe, std::vector<EffectContrast>> known_;
};

Interval widened(Interval plain, Values values) {
  std::ranges::sort(values);
  const std::size_t outside = std::max<std::size_t>((values.size() + 1) / 40, 1) - 1;
  plain.se = shape_of(values).deviation;
  plain.lower = std::min(plain.lower, values[outside]);
  plain.upper = std::max(plain.upper, values[values.size() - 1 - outside]);
  return plain;
}

}  // namespace

bool EffectStudy::is_identified() const {
  return std::ranges::all_of(effects, [](const auto& one) { return one.recipe.has_value(); });
}

EffectStudy study_effect(const Dataset& data, const Diagram& diagram,
                         const EffectQuestion& question, const EffectSetting& setting,
                         const Context& context) {
  if (question.exposure == question.outcome)
    fail("'{}' is both the exposure and the outcome", question.exposure);
  const CausalGraph graph(diagram);
  require_lags(data, graph);
  const EffectResources resources = resources_of(data, graph.names(), question, setting);
  PossibleEffects possible = possible_effects(graph, diagram, question, resources);
  EffectStudy study{question, graph.reading(), graph.assumption(),
                    graph.names().of(subtract(resources.lacking, graph.latent()))};
  study.is_complete = possible.is_complete;
  for (PossibleEffect& one : possible.effects) study.effects.push_back({std::move(one)});
  if (!study.is_identified() && !question.direct && !question.given &&
      was_set_in_experiment(data, question.exposure)) {
    EffectRecipe recipe{EffectMethod::experiment, {}, {}, graph.names().all()};
    std::erase(recipe.mechanisms, question.exposure);
    study.effects = {{{std::move(recipe)}}};
    study.is_complete = true;
  }
  context.parallel_for(study.effects.size(), [&](std::size_t i, int) {
    context.checkpoint("estimating effects", i, study.effects.size());
    EstimatedEffect& effect = study.effects[i];
    if (effect.recipe) effect.estimates = estimate_on_columns(data, question, *effect.recipe);
  });
  return study;
}

void bootstrap_effects(EffectStudy& study, const Dataset& data, const LearnOptions& options,
                       std::size_t replicates, const Context& context) {
  EffectReplicates source(study, data, options);
  std::vector<std::vector<ReplicateEffect>> found(replicates);
  std::atomic<std::size_t> done = 0;
  context.parallel_for(replicates, [&](std::size_t index, int) {
    found[index] = source.replicate(index, context);
    context.checkpoint("bootstrap replicates", ++done, replicates);
  });
  study.replicates = replicates;
  for (std::size_t e = 0; e < study.effects.size(); ++e) {
    const std::vector<EffectContrast>& contrasts = study.effects[e].estimates.contrasts;
    if (contrasts.empty()) continue;
    EffectSpread& spread = study.effects[e].spread.emplace();
    std::vector<Values> values(contrasts.size());
    for (const std::vector<ReplicateEffect>& replicate : found) {
      if (replicate[e].values.size() != contrasts.size()) continue;
      ++spread.estimated;
      spread.without_path += replicate[e].is_without_path ? 1 : 0;
      for (std::size_t k = 0; k < values.size(); ++k) values[k].push_back(replicate[e].values[k]);
    }
    for (std::size_t k = 0; k < values.size() && spread.estimated > 1; ++k)
      spread.intervals.push_back(widened(contrasts[k].difference, values[k]));
  }
}

}  // namespace sepset
