#include "sepset/api/separation.hpp"

#include "sepset/equivalence/separator.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/io/formats/graph_json.hpp"

namespace sepset::api {

const OptionTable<SeparatedOptions>& SeparatedOptions::table() {
  static const OptionTable<SeparatedOptions> rows = {
      {{"--given", Arity::list, "The nodes to condition on", "NODE"},
       [](auto& options, auto& value) { options.given = value.list(); }},
      {{"--x", Arity::list, "A set of nodes in place of X", "NODE"},
       [](auto& options, auto& value) { options.x = value.list(); }},
      {{"--y", Arity::list, "A set of nodes in place of Y", "NODE"},
       [](auto& options, auto& value) { options.y = value.list(); }}};
  return rows;
}

Path SeparatedAnswer::path() const {
  return separated ? Path() : open_path(graph.model().graph, x, y, given);
}

std::string SeparatedAnswer::text() const {
  const Model& model = graph.model();
  const Names& names = graph.names();
  const auto side = [&](Nodes nodes) {
    return nodes.size() == 1 ? names[nodes[0]] : names.braced(nodes);
  };
  std::string text =
      fmt::format("{}: {} and {} are {}separated given {}\n", separated ? "yes" : "no", side(x),
                  side(y), separated ? "" : "not ", names.braced(given));
  if (!separated) {
    text += fmt::format("open path{}: {}\n",
                        model.graph == graph.graph() ? "" : " in one graph that it stands for",
                        model.graph.describe(path()));
  }
  return text + read_as(model.reading);
}

Json SeparatedAnswer::json() const {
  const Names& names = graph.names();
  Json json = {{"separated", separated},
               {"x", names.of(x)},
               {"y", names.of(y)},
               {"given", names.of(given)},
               {"reading", graph.model().reading}};
  if (!separated) json["path"] = edges_json(names, path());
  return json;
}

SeparatedAnswer separated(const GraphHandle& graph, const SeparatedOptions& options,
                          const Context& /*context*/) {
  const Model& model = graph.model();
  SeparatedAnswer answer(graph);
  answer.x = graph.nodes(options.x);
  answer.y = graph.nodes(options.y);
  answer.given = graph.nodes(options.given);
  if (const NodeSet& selected = graph.selected(); !selected.empty()) {
    if (const NodeSet asked = intersect(unite(answer.x, answer.y), selected); !asked.empty()) {
      fail("'{}' is flagged `selected`, so it is always given; remove the flag to ask about it",
           graph.names()[asked[0]]);
    }
    answer.given = unite(answer.given, selected);
  }
  require_disjoint(graph.names(), answer.x, answer.y, answer.given);
  answer.separated = sepset::separated(model.graph, answer.x, answer.y, answer.given);
  return answer;
}

const OptionTable<SeparatorOptions>& SeparatorOptions::table() {
  static const OptionTable<SeparatorOptions> rows = {
      {{"X", Arity::required, "One node"},
       [](auto& options, auto& value) { options.x = value.text(); }},
      {{"Y", Arity::required, "The other node"},
       [](auto& options, auto& value) { options.y = value.text(); }},
      {{"--include", Arity::list, "Nodes that must be in the set", "NODE"},
       [](auto& options, auto& value) { options.include = value.list(); }},
      {{"--exclude", Arity::list, "Nodes that must not be in it", "NODE"},
       [](auto& options, auto& value) { options.exclude = value.list(); }}};
  return rows;
}

std::string SeparatorAnswer::text() const {
  const bool constrained = !asked.include.empty() || !asked.exclude.empty();
  const std::string set =
      given ? "{" + join(*given, ", ") + "}" : (constrained ? "no: no such set" : "no: no set");
  return fmt::format("{} separates {} and {}\n{}", set, asked.x, asked.y, read_as(reading));
}

Json SeparatorAnswer::json() const {
  return {{"x", asked.x},
          {"y", asked.y},
          {"given", given ? Json(*given) : Json()},
          {"reading", reading}};
}

SeparatorAnswer separator(const GraphHandle& graph, const SeparatorOptions& options,
                          const Context& /*context*/) {
  const Model& model = graph.observed_model();
  const Names& names = model.graph.names();
  const std::optional<NodeSet> given = graph.naming_source([&] {
    return minimal_separator(model, names.at(options.x), names.at(options.y),
                             names.at(options.include), names.at(options.exclude));
  });
  SeparatorAnswer answer;
  answer.asked = options;
  if (given) answer.given = names.of(*given);
  answer.reading = model.reading;
  return answer;
}

}  // namespace sepset::api
