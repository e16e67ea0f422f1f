#include "sepset/io/results/effect_report.hpp"

#include <cmath>

namespace sepset {
namespace {

constexpr std::size_t kMostEffectsInWords = 8;

bool is_estimated(const EstimatedEffect& effect) {
  return effect.recipe && effect.recipe->method != EffectMethod::no_path;
}

// With as many decimals as give the standard error two digits.
std::string to_precision_of(double value, double se) {
  if (!(se > 1e-6 * std::abs(value)) || se < 1e-6 || std::abs(value) > 1e9)
    return fmt::format("{:.4g}", value);
  return fmt::format("{:.{}f}", value,
                     std::max(0, 1 - static_cast<int>(std::floor(std::log10(se)))));
}

std::string interval_ends(const Interval& interval, double se) {
  if (!std::isfinite(interval.upper)) return "unbounded";
  return to_precision_of(interval.lower, se) + " to " + to_precision_of(interval.upper, se);
}

std::string contrast_in_words(const EffectContrast& contrast, const EffectQuestion& question) {
  const Interval& own = contrast.difference;
  std::string text = fmt::format(
      "{} changes {} by {} (95%: {})",
      contrast.level ? fmt::format("{}={} instead of {}", question.exposure, *contrast.level,
                                   contrast.reference.value_or(""))
                     : "one unit more of " + question.exposure,
      contrast.event ? fmt::format("the risk of {}={}", question.outcome, *contrast.event)
                     : "the mean of " + question.outcome,
      to_precision_of(own.estimate, own.se), interval_ends(own, own.se));
  if (const std::optional<Interval>& ratio = contrast.ratio) {
    const double se = ratio->se * ratio->estimate;
    text += fmt::format("; risk ratio {} ({})", to_precision_of(ratio->estimate, se),
                        interval_ends(*ratio, se));
  }
  return text;
}

std::string method_in_words(const EffectRecipe& recipe, const EffectQuestion& question) {
  const std::string set = "{" + listing(recipe.set) + "}";
  const std::string given = recipe.set.empty() ? "" : " given " + set;
  switch (recipe.method) {
    case EffectMethod::adjustment:
      return recipe.set.empty() ? "no adjustment is needed" : "adjusted for " + set;
    case EffectMethod::front_door:
      return fmt::format("by the front door {{{}}}{}", listing(recipe.through), given);
    case EffectMethod::instrument:
      return fmt::format("by the instrument{} {}{}", recipe.through.size() > 1 ? "s" : "",
                         listing(recipe.through), given);
    case EffectMethod::experiment:
      return fmt::format("from the regimes that set {}", question.exposure);
    case EffectMethod::no_path:
      break;
  }
  return fmt::format("no {} leads from {} to {}", question.direct ? "arrow" : "causal path",
                     question.exposure, question.outcome);
}

// What the method assumes beyond the graph.
std::string method_assumption(const EffectRecipe& recipe, const EffectQuestion& question) {
  if (recipe.method == EffectMethod::front_door) {
    return fmt::format(
        "{} acts on {} only through {}, and the effects of numeric or several "
        "mediators are lines that add up",
        question.exposure, question.outcome, listing(recipe.through));
  }
  if (recipe.method == EffectMethod::instrument) {
    return fmt::format(
        "the effect is a line and the same in all rows; otherwise this is at best "
        "the average in the rows whose {} responds to {}",
        question.exposure, listing(recipe.through));
  }
  if (recipe.method == EffectMethod::experiment)
    return fmt::format("the regimes set {} at random, and changed nothing else", question.exposure);
  return {};
}

std::string rows_in_words(const RowAccount& rows) {
  std::vector<std::string> left_out;
  if (rows.incomplete > 0) left_out.push_back(fmt::format("{} that lack a value", rows.incomplete));
  if (rows.of_other_regimes > 0)
    left_out.push_back(fmt::format("{} of other regimes", rows.of_other_regimes));
  return "on " + counted(rows.used, "row") +
         (left_out.empty() ? "" : ", without " + join(left_out, " and "));
}

std::vector<std::string> effect_lines(const EstimatedEffect& effect, const EffectStudy& study) {
  if (!effect.recipe) return {"no number: " + effect.why_not};
  const EffectQuestion& question = study.question;
  const std::string method = method_in_words(*effect.recipe, question);
  std::vector<std::string> lines;
  const std::vector<EffectContrast>& contrasts = effect.estimates.contrasts;
  for (std::size_t k = 0; k < contrasts.size(); ++k) {
    if (is_estimated(effect)) {
      lines.push_back(contrast_in_words(contrasts[k], question));
    } else if (k == 0) {
      lines.push_back("0, as " + method);
    }
    if (effect.spread && !effect.spread->intervals.empty()) {
      const Interval& wide = effect.spread->intervals[k];
      lines.push_back("  with the graph learned again: " + interval_ends(wide, wide.se));
    }
  }
  if (is_estimated(effect)) lines.push_back(method + ", " + rows_in_words(effect.estimates.rows));
  if (effect.spread) {
    lines.push_back(fmt::format("of {}, {} had no causal path and {} gave no number",
                                counted(study.replicates, "replicate"), effect.spread->without_path,
                                study.replicates - effect.spread->estimated));
  }
  if (const std::string assumed = method_assumption(*effect.recipe, question); !assumed.empty())
    lines.push_back("this assumes that " + assumed);
  return lines;
}

std::vector<std::string> effect_notes(const EffectStudy& study, std::size_t most) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& note) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  };
  if (!study.lacking.empty())
    add("not in the table, so not adjusted for: " + listing(study.lacking));
  if (!study.is_complete)
    add("the graph allows more effects than these, which are those with the most arrows out of the "
        "exposure and with the fewest; settle some of its edges, as `learn --knowledge` does");
  bool has_interval = false;
  for (const EstimatedEffect& effect :
       std::span(study.effects).first(std::min(most, study.effects.size()))) {
    if (!is_estimated(effect)) continue;
    has_interval = true;
    std::ranges::for_each(effect.estimates.cautions, add);
    std::ranges::for_each(effect.estimates.rows.remarks, add);
    if (effect.estimates.rows.incomplete * 20 > effect.estimates.rows.used) {
      add(
          fmt::format("leaving out rows with holes assumes that holes do not depend on {}, given "
                      "the variables in the regression",
                      study.question.outcome));
    }
  }
  if (!has_interval && study.is_identified() && study.replicates == 0) {
    add("this 0 is what the graph says, not an estimate; a learned graph may have missed an arrow "
        "or turned it round");
  }
  if (has_interval && study.replicates == 0)
    add("intervals take the graph as true; if it was learned from these rows, add --bootstrap N");
  return notes;
}

std::string effect_headline(const EffectStudy& study) {
  const std::string subject =
      fmt::format("{} effect of {} on {}", study.question.direct ? "direct" : "total",
                  study.question.exposure, study.question.outcome);
  if (!study.is_identified()) {
    return fmt::format(
        "no: the {} cannot be estimated{}", subject,
        study.effects.size() > 1 ? " in all the graphs that this one stands for" : "");
  }
  if (study.effects.size() > 1)
    return fmt::format("the graph allows {} values for the {}:", study.effects.size(), subject);
  return fmt::format("the {}{}:", subject,
                     is_estimated(study.effects[0]) ? ", averaged over the rows" : "");
}

nlohmann::ordered_json interval_json(const Interval& interval) {
  using Json = nlohmann::ordered_json;
  const auto bound = [](double value) { return std::isfinite(value) ? Json(value) : Json(); };
  return {{"estimate", interval.estimate},
          {"se", interval.se},
          {"lower", bound(interval.lower)},
          {"upper", bound(interval.upper)},
          {"df", bound(interval.df)}};
}

nlohmann::ordered_json contrast_json(const EstimatedEffect& effect, const EffectRecipe& recipe,
                                     std::size_t k, const EffectQuestion& question) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::optional<std::string>& word) {
    return word ? Json(*word) : Json();
  };
  const EffectContrast& contrast = effect.estimates.contrasts[k];
  Json json = interval_json(contrast.difference);
  json["method"] = kEffectMethods(recipe.method);
  json["set"] = recipe.set;
  if (recipe.method == EffectMethod::front_door) json["mediators"] = recipe.through;
  if (const std::optional<double> f = effect.estimates.first_stage_f) {
    json["instruments"] = recipe.through;
    json["first_stage_f"] = *f;
  }
  json["level"] = or_null(contrast.level);
  json["reference"] = or_null(contrast.reference);
  json["event"] = or_null(contrast.event);
  json["ratio"] = contrast.ratio ? interval_json(*contrast.ratio) : Json();
  json["condition"] = effect.condition;
  json["assumes"] = method_assumption(recipe, question);
  json["rows"] = effect.estimates.rows.used;
  json["incomplete_rows"] = effect.estimates.rows.incomplete;
  json["rows_of_other_regimes"] = effect.estimates.rows.of_other_regimes;
  json["cautions"] = effect.estimates.cautions;
  if (const std::optional<EffectSpread>& spread = effect.spread) {
    Json& own = json["bootstrap"] =
        spread->intervals.empty() ? Json::object() : interval_json(spread->intervals[k]);
    own.erase("df");
    own["estimated"] = spread->estimated;
    own["without_path"] = spread->without_path;
  }
  return json;
}

}  // namespace

std::string describe(const EffectStudy& study) {
  std::string text = effect_headline(study) + "\n";
  for (std::size_t e = 0; e < study.effects.size(); ++e) {
    const EstimatedEffect& effect = study.effects[e];
    if (e >= kMostEffectsInWords && is_estimated(effect)) {
      if (e == kMostEffectsInWords) {
        const auto more = std::ranges::count_if(study.effects, is_estimated) - e;
        text += fmt::format("... and {} more, which --json lists\n", more);
      }
      continue;
    }
    if (study.effects.size() > 1)
      text += effect.condition.empty() ? "in some of them:\n" : "if " + effect.condition + ":\n";
    if (study.effects.size() == 1 && !effect.recipe) {
      text += "reason: " + effect.why_not + "\n";
      continue;
    }
    for (const std::string& line : effect_lines(effect, study)) text += "  " + line + "\n";
  }
  for (const std::string& note : effect_notes(study, kMostEffectsInWords))
    text += "note: " + note + "\n";
  return text + fmt::format("assumes: {}\nread as: {}\n", study.assumption, study.reading);
}

nlohmann::ordered_json effect_json(const EffectStudy& study) {
  using Json = nlohmann::ordered_json;
  Json numbers = Json::array();
  Json unidentified = Json::array();
  for (const EstimatedEffect& effect : study.effects) {
    if (!effect.recipe) {
      unidentified.push_back({{"condition", effect.condition}, {"reason", effect.why_not}});
      continue;
    }
    for (std::size_t k = 0; k < effect.estimates.contrasts.size(); ++k)
      numbers.push_back(contrast_json(effect, *effect.recipe, k, study.question));
  }
  const bool is_identified = study.is_identified();
  return {{"identified", is_identified},
          {"unique", is_identified && study.effects.size() == 1 && study.is_complete},
          {"effects", is_identified ? numbers : Json::array()},
          {"unidentified", unidentified},
          {"in_some_members", is_identified ? Json::array() : numbers},
          {"complete", study.is_complete},
          {"exposure", study.question.exposure},
          {"outcome", study.question.outcome},
          {"direct", study.question.direct},
          {"lacking", study.lacking},
          {"replicates", study.replicates},
          {"notes", effect_notes(study, study.effects.size())},
          {"reading", study.reading},
          {"assumption", study.assumption}};
}

}  // namespace sepset
