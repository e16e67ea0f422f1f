#include "sepset/api/adjustment.hpp"

#include "sepset/api/adjustment_faults.hpp"
#include "sepset/causal/adjustment_sets.hpp"
#include "sepset/io/formats/graph_json.hpp"

namespace sepset::api {
namespace {

AdjustmentQuery adjustment_query(const GraphHandle& graph, const AdjustOptions& options) {
  const auto side = [&](const NameList& named, const char* flag) {
    NodeSet nodes = named.empty() ? graph.diagram().flagged(flag) : graph.nodes(named);
    if (nodes.empty()) fail("name the {0}, or flag it in the graph, as in `A [{0}]`", flag);
    return nodes;
  };
  AdjustmentQuery query{side(options.x, "exposure"), side(options.y, "outcome"), options.direct};
  if (!options.exclude.empty()) query.exclude = graph.nodes(options.exclude);
  if (!options.include.empty()) query.include = graph.nodes(options.include);
  // The flags may have been set for another question, so the call's own words come first.
  if (const NodeSet flagged = graph.diagram().flagged("adjusted"); !flagged.empty()) {
    const NodeSet taken = unite(unite(query.exposures, query.outcomes), query.exclude);
    query.include = unite(query.include, subtract(flagged, taken));
  }
  return query;
}

void for_each_of_kind(const Adjustment& adjustment, AdjustKind kind, const SetVisit& visit) {
  if (kind == AdjustKind::minimal) {
    for_each_minimal_set(adjustment, visit);
  } else if (kind == AdjustKind::all) {
    for_each_valid_set(adjustment, visit);
  } else if (const std::optional<OptimalSet> optimal = optimal_set(adjustment)) {
    visit(optimal->nodes);
  }
}

std::string name_or_set(const Names& names, Nodes nodes) {
  return nodes.size() == 1 ? names[nodes[0]] : names.braced(nodes);
}

std::string effect_phrase(const Names& names, const AdjustmentQuery& query) {
  return fmt::format("the {}effect of {} on {}", query.direct ? "direct " : "",
                     name_or_set(names, query.exposures), name_or_set(names, query.outcomes));
}

std::string reason_of(const AdjustAnswer& answer, const AdjustmentFault& fault) {
  return (answer.given ? fault_reason : why_no_set_phrase)(answer.graph, answer.query, fault);
}

std::string advice_of(const AdjustAnswer& answer, const AdjustmentFault& fault) {
  if (!answer.may_have_effect) return "";
  if (answer.given || fault.cause != AdjustmentFault::Cause::open_path)
    return fault_advice(answer.graph, fault);
  const bool is_constrained = !answer.query.include.empty() || !answer.query.exclude.empty();
  return fmt::format(
      "{}Measuring a hidden variable on that path may help, and `identify` looks for other ways "
      "to the effect.",
      is_constrained ? "There may be a set if fewer variables are included or excluded. " : "");
}

std::string sets_text(const AdjustAnswer& answer) {
  const Names& names = answer.graph.names();
  std::string text = fmt::format("for {}, adjust for{}:\n", effect_phrase(names, answer.query),
                                 answer.sets.size() > 1 ? " one of these sets" : "");
  for (const NodeSet& set : answer.sets)
    text += set.empty() ? "{} (nothing)\n" : names.braced(set) + "\n";
  if (answer.has_more) text += "There are more sets; a higher --limit lists them.\n";
  if (answer.kind != AdjustKind::optimal || !answer.may_have_effect) return text;
  return text + (answer.is_proven_optimal
                     ? "No valid set gives a more precise estimate.\n"
                     : "This set is valid and usually precise, but another may be more so.\n");
}

// What an answer and a list have in common.
Json question_json(const GraphHandle& graph, const AdjustmentQuery& query, bool may_have_effect) {
  return {{"x", graph.names().of(query.exposures)},
          {"y", graph.names().of(query.outcomes)},
          {"direct", query.direct},
          {"may_have_effect", may_have_effect},
          {"reading", graph.causal().reading()},
          {"assumption", graph.causal().assumption()}};
}

}  // namespace

const OptionTable<AdjustOptions>& AdjustOptions::table() {
  static const OptionTable<AdjustOptions> rows = {
      {{"--given", Arity::list_or_all, "Check this set; with no nodes, the empty one", "NODE"},
       [](auto& options, auto& value) { options.given = value.list(); }},
      {{"--kind", Arity::optional,
        "The sets to list: minimal (the default), optimal for the most precise, or all", "KIND",
        words_of(kAdjustKinds)},
       [](auto& options, auto& value) { options.kind = kAdjustKinds.parse(value.text()); }},
      {{"--direct", Arity::flag, "For the effect that passes through no other variable"},
       [](auto& options, auto&) { options.direct = true; }},
      {{"--include", Arity::list, "Nodes that must be in the set", "NODE"},
       [](auto& options, auto& value) { options.include = value.list(); }},
      {{"--exclude", Arity::list, "Nodes that must not be in it", "NODE"},
       [](auto& options, auto& value) { options.exclude = value.list(); }},
      {{"--limit", Arity::optional, "Stop after so many sets", "N"},
       [](auto& options, auto& value) { options.limit = value.integer(1, INT64_MAX); }},
      {{"--x", Arity::list, "A set of exposures in place of X", "NODE"},
       [](auto& options, auto& value) { options.x = value.list(); }},
      {{"--y", Arity::list, "A set of outcomes in place of Y", "NODE"},
       [](auto& options, auto& value) { options.y = value.list(); }}};
  return rows;
}

GraphHandle AdjustAnswer::marked_graph() const {
  const Names& names = graph.names();
  Diagram marked =
      graph.with_flag("exposure", names.of(query.exposures))
          .with_flag("outcome", names.of(query.outcomes))
          .with_flag("adjusted", names.of(given.value_or(sets.empty() ? query.include : sets[0])))
          .diagram();
  marked.attributes.erase("effect");
  if (query.direct) marked.attributes["effect"] = "direct";
  return GraphHandle(std::move(marked));
}

std::string AdjustAnswer::remarks() const {
  const Names& names = graph.names();
  std::string text;
  if (!may_have_effect) {
    text += fmt::format("By this graph, {} is zero: no {} leads there.\n",
                        effect_phrase(names, query), query.direct ? "arrow" : "causal path");
  }
  if (may_miss_sets) {
    text +=
        "Too many variables lie around -- edges to try every set, so some valid ones may be "
        "missed; --given checks any set.\n";
  }
  return text + "assumes: " + graph.causal().assumption() + "\n" +
         read_as(graph.causal().reading());
}

std::string AdjustAnswer::text() const {
  const Names& names = graph.names();
  const std::string effect = effect_phrase(names, query);
  std::string text;
  if (given) {
    text = fmt::format("{}: adjusting for {} {} {}\n", fault ? "no" : "yes",
                       given->empty() ? "nothing" : names.braced(*given),
                       fault ? "does not give" : "gives", effect);
  } else {
    text = fault ? fmt::format("no: no adjustment set {} {}\n",
                               may_miss_sets ? "was found for" : "gives", effect)
                 : sets_text(*this);
  }
  if (fault) {
    text += fmt::format("reason: {}\n{}", reason_of(*this, *fault), path_line(graph, *fault));
    if (const std::string advice = advice_of(*this, *fault); !advice.empty()) text += advice + "\n";
  }
  return text + remarks();
}

Json AdjustAnswer::json() const {
  const Names& names = graph.names();
  Json json = question_json(graph, query, may_have_effect);
  if (given) {
    json["given"] = names.of(*given);
    json["valid"] = !fault;
  } else {
    json["kind"] = kAdjustKinds(kind);
    json["exact"] = !may_miss_sets;
    json["sets"] = Json::array();
    for (const NodeSet& set : sets) json["sets"].push_back(names.of(set));
    json["count"] = sets.size();
    if (has_more) json["more"] = true;
    if (kind == AdjustKind::optimal) json["proven_optimal"] = is_proven_optimal;
  }
  if (!fault) return json;
  json["reason"] = reason_of(*this, *fault);
  if (fault->node != kNoNode) json["node"] = names[fault->node];
  if (!fault->path.empty()) json["path"] = edges_json(names, shown_path(graph, *fault));
  if (const std::string advice = advice_of(*this, *fault); !advice.empty()) json["advice"] = advice;
  return json;
}

AdjustAnswer adjust(const GraphHandle& graph, const AdjustOptions& options,
                    const Context& context) {
  AdjustAnswer answer(graph);
  answer.query = adjustment_query(graph, options);
  const Adjustment adjustment(graph.causal(), answer.query);
  answer.may_have_effect = adjustment.may_have_effect();
  if (options.given) {
    if (options.kind) context.warn("--kind has no effect with --given");
    if (options.limit) context.warn("--limit has no effect with --given");
    answer.given = unite(graph.nodes(*options.given), answer.query.include);
    answer.fault = adjustment.check(*answer.given);
    return answer;
  }

  answer.kind = options.kind.value_or(AdjustKind::minimal);
  if (answer.kind != AdjustKind::optimal) {
    const std::size_t limit = std::max<std::size_t>(options.limit.value_or(kMostKeptSets), 1);
    for_each_of_kind(adjustment, answer.kind, [&](const NodeSet& set) {
      answer.has_more = answer.sets.size() == limit;
      if (!answer.has_more) answer.sets.push_back(set);
      return !answer.has_more;
    });
    std::ranges::sort(answer.sets, [](const NodeSet& a, const NodeSet& b) {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    });
  } else if (const std::optional<OptimalSet> optimal = optimal_set(adjustment)) {
    answer.sets = {optimal->nodes};
    answer.is_proven_optimal = optimal->is_proven;
  }
  if (answer.sets.empty()) answer.fault = why_no_set(adjustment);
  answer.may_miss_sets =
      (answer.fault || answer.kind != AdjustKind::optimal) &&
      !lists_every_set(adjustment, answer.fault || answer.kind != AdjustKind::all);
  return answer;
}

List<NodeSet> adjustment_sets(const GraphHandle& graph, const AdjustOptions& options,
                              const Context& /*context*/) {
  if (options.given) fail("--given checks one set, and lists none");
  const auto adjustment =
      std::make_shared<const Adjustment>(graph.causal(), adjustment_query(graph, options));
  const AdjustKind kind = options.kind.value_or(AdjustKind::minimal);
  // The copy of the handle keeps the adjustment's graph alive.
  const auto for_each = [graph, adjustment, kind, limit = options.limit.value_or(SIZE_MAX)](
                            const List<NodeSet>::Visit& visit, const Context& run) {
    std::size_t count = 0;
    for_each_of_kind(*adjustment, kind, [&](const NodeSet& set) {
      run.throw_if_stopped();
      visit(set);
      return ++count < limit;
    });
  };
  Json head = question_json(graph, adjustment->query(), adjustment->may_have_effect());
  head["kind"] = kAdjustKinds(kind);
  head["exact"] =
      kind == AdjustKind::optimal || lists_every_set(*adjustment, kind != AdjustKind::all);
  return {for_each,
          graph.names(),
          graph.causal().reading(),
          std::move(head),
          "sets",
          [](const Names& names, const NodeSet& set) { return names.braced(set) + "\n"; },
          [](const Names& names, const NodeSet& set) { return Json(names.of(set)); }};
}

}  // namespace sepset::api
