// From a table and a graph to the size of an effect: possible_effects.hpp says what to estimate,
// and estimation.hpp estimates it. Where the graph identifies nothing but an experiment set the
// exposure, the rows of that experiment give the effect.
//
// The bootstrap learns a graph from each resample, and takes that graph's effect whose route is
// most like the one in question. A resample has a share f of the rows, drawn without replacement,
// so its estimate strays from that of all rows by sqrt((1 - f) / f) standard errors (Shao and Wu
// 1989). That part is scaled up to one, while the change that a different graph makes is not.
//
// Cost: one estimate for each possible effect; for each replicate, one search and two estimates.
#pragma once

#include "sepset/effects/estimation.hpp"
#include "sepset/effects/possible_effects.hpp"
#include "sepset/learn/learn.hpp"

namespace sepset {

/// How one effect varies over graphs that are learned again.
struct EffectSpread {
  std::size_t estimated = 0;     ///< The replicates that gave a number.
  std::size_t without_path = 0;  ///< Those of them whose graph gave 0.
  /// For each contrast, unless fewer than two gave a number. It contains the plain interval.
  std::vector<Interval> intervals = {};
};

struct EstimatedEffect : PossibleEffect {
  EffectEstimates estimates = {};  ///< Empty without a recipe.
  std::optional<EffectSpread> spread = {};
};

struct EffectStudy {
  EffectQuestion question;
  std::string reading = {};
  std::string assumption = {};
  std::vector<std::string> lacking = {};  ///< Nodes that are not latent, and not in the table.
  std::vector<EstimatedEffect> effects = {};
  bool is_complete = true;
  std::size_t replicates = 0;

  /// Whether every member of the class gives a number.
  bool is_identified() const;
};

struct EffectSetting {
  /// The columns of the groups and the regimes. A graph may have them as nodes.
  std::optional<std::string> group = {};
  std::optional<std::string> regime = {};
  std::vector<std::string> adjusted = {};  ///< Nodes that every set must have.
};

EffectStudy study_effect(const Dataset& data, const Diagram& diagram,
                         const EffectQuestion& question, const EffectSetting& setting = {},
                         const Context& context = {});

/// Gives each effect of the study its `spread`, from the resamples that `bootstrap` draws.
void bootstrap_effects(EffectStudy& study, const Dataset& data, const LearnOptions& options,
                       std::size_t replicates, const Context& context = {});

}  // namespace sepset
