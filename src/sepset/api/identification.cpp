#include "sepset/api/identification.hpp"

#include "sepset/api/adjustment.hpp"
#include "sepset/api/adjustment_faults.hpp"
#include "sepset/causal/formula_algebra.hpp"
#include "sepset/io/formats/graph_json.hpp"

namespace sepset::api {
namespace {

// The text names so many; the JSON has all.
constexpr std::size_t kMostNamedInstruments = 6;

std::string method_phrase(const Names& names, const EffectIdentification& found,
                          IdentifiedBy method) {
  const std::string covariates = names.braced(found.covariates);
  switch (method) {
    case IdentifiedBy::no_causal_path:
      return "no causal path, so the effect is zero";
    case IdentifiedBy::back_door:
      return found.covariates.empty() ? "back door, with nothing to adjust for"
                                      : "back door, adjusting for " + covariates;
    case IdentifiedBy::front_door:
      return "front door, through " + names.braced(found.mediators) +
             (found.covariates.empty() ? "" : ", adjusting for " + covariates);
    case IdentifiedBy::id_algorithm:
      break;
  }
  return "the ID algorithm; no adjustment set or front door was found";
}

std::string instruments_lines(const Names& names, const std::vector<Instrument>& instruments) {
  if (instruments.empty()) return "";
  std::vector<std::string> words;
  words.reserve(instruments.size());
  for (const auto& [z, given] : instruments) {
    words.push_back(names[z] + (given.empty() ? "" : " given " + names.braced(given)));
  }
  return fmt::format(
      "instrument{}: {}\nAn instrument gives the effect only under further assumptions, such as "
      "that all effects are linear.\n",
      words.size() > 1 ? "s" : "", listing(words, kMostNamedInstruments));
}

AdjustmentFault unsettled_fault(const EffectIdentification& found) {
  return {AdjustmentFault::Cause::unsettled, kNoNode, found.unsettled};
}

}  // namespace

const OptionTable<IdentifyOptions>& IdentifyOptions::table() {
  static const OptionTable<IdentifyOptions> rows = {
      {{"--x", Arity::list, "A set of exposures in place of X", "NODE"},
       [](auto& options, auto& value) { options.x = value.list(); }},
      {{"--y", Arity::list, "A set of outcomes in place of Y", "NODE"},
       [](auto& options, auto& value) { options.y = value.list(); }}};
  return rows;
}

std::string IdentifyAnswer::reason() const {
  if (found.formula) return "";
  if (found.method) {
    return fmt::format(
        "the formula is too large to work out: the limits are {} names and {} million steps",
        kMostFormulaLength, kMostFormulaWork / 1'000'000);
  }
  if (!found.unsettled.empty()) return fault_reason(graph, {x, y}, unsettled_fault(found));
  if (!found.hedge) {
    return "no adjustment set was found, and the other methods are not complete for this kind of "
           "graph";
  }
  const Path& path = found.hedge->path;
  return fmt::format(
      "{} acts directly on {}, but hidden common causes link them too ({}), and nothing that is "
      "measured tells the two apart",
      graph.names()[path.front().from], graph.names()[path.back().to],
      graph.graph().describe(path));
}

std::string IdentifyAnswer::text() const {
  const Names& names = graph.names();
  const auto side = [&](Nodes nodes) {
    return nodes.size() == 1 ? names[nodes[0]] : names.braced(nodes);
  };
  std::string text = fmt::format(
      "{}: the effect of {} on {} is {}identified\n", found.method ? "yes" : "no", side(x), side(y),
      found.method ? "" : (found.is_ruled_out ? "not " : "not shown to be "));
  if (found.formula) text += found.formula->text() + "\n";
  if (found.method) text += "method: " + method_phrase(names, found, *found.method) + "\n";
  if (!found.formula) text += (found.method ? "no formula: " : "reason: ") + reason() + "\n";
  if (found.hedge) text += "hedge: " + names.braced(found.hedge->nodes) + "\n";
  if (!found.unsettled.empty()) {
    const std::string advice = fault_advice(graph, unsettled_fault(found));
    if (!advice.empty()) text += advice + "\n";
  }
  if (!found.method) text += instruments_lines(names, found.instruments);
  return text + "assumes: " + graph.causal().assumption() + "\n" +
         read_as(graph.causal().reading());
}

Json IdentifyAnswer::json() const {
  const Names& names = graph.names();
  Json json = {{"identified", found.method.has_value()},
               {"x", names.of(x)},
               {"y", names.of(y)},
               {"formula", found.formula ? Json(found.formula->text()) : Json()},
               {"latex", found.formula ? Json(found.formula->latex()) : Json()},
               {"method", found.method ? Json(kIdentifiedBy(*found.method)) : Json()}};
  if (found.method == IdentifiedBy::front_door) json["mediators"] = names.of(found.mediators);
  if (found.method == IdentifiedBy::front_door || found.method == IdentifiedBy::back_door) {
    json["given"] = names.of(found.covariates);
  }
  if (!found.method) json["ruled_out"] = found.is_ruled_out;
  if (!found.formula) json["reason"] = reason();
  if (found.hedge) {
    json["hedge"] = {{"nodes", names.of(found.hedge->nodes)},
                     {"roots", names.of(found.hedge->roots)},
                     {"path", edges_json(names, found.hedge->path)}};
  }
  json["instruments"] = Json::array();
  for (const auto& [z, given] : found.instruments) {
    json["instruments"].push_back({{"instrument", names[z]}, {"given", names.of(given)}});
  }
  json["reading"] = graph.causal().reading();
  json["assumption"] = graph.causal().assumption();
  return json;
}

IdentifyAnswer identify(const GraphHandle& graph, const IdentifyOptions& options,
                        const Context& /*context*/) {
  const CausalGraph& causal = graph.causal();
  const auto side = [&](const NameList& named, const char* flag) {
    NodeSet nodes = graph.nodes(named.empty() ? graph.flagged(flag) : named);
    if (nodes.empty()) fail("name the {0}, or flag it in the graph, as in `A [{0}]`", flag);
    return nodes;
  };
  IdentifyAnswer answer(graph);
  answer.x = side(options.x, "exposure");
  answer.y = side(options.y, "outcome");
  answer.found = identify_effect(causal, answer.x, answer.y);
  return answer;
}

}  // namespace sepset::api
