// `separated`: whether a set separates two nodes, or two sets of nodes.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

// A side without its option takes the next positional node.
std::array<std::vector<std::string>, 2> sides(const Invocation& call) {
  std::vector<std::string> waiting = call.list("Y");
  if (call.has("X")) waiting.push_back(call["X"]);
  std::array<std::vector<std::string>, 2> names = {call.list("--x"), call.list("--y")};
  for (auto& side : names) {
    if (!side.empty() || waiting.empty()) continue;
    side = {waiting.back()};
    waiting.pop_back();
  }
  if (names[0].empty() || names[1].empty() || !waiting.empty()) {
    fail("name two nodes X Y before --given, or two sets with --x and --y");
  }
  return names;
}

struct Query {
  NodeSet x;
  NodeSet y;
  NodeSet given;
};

Query read_query(const Invocation& call, const GraphInput& input) {
  const Names& names = input.diagram().graph.names();
  const auto [x_names, y_names] = sides(call);
  const auto nodes = [&](const std::vector<std::string>& list) {
    return naming_file(input.source(), [&] { return names.at(list); });
  };
  const NodeSet selected = input.diagram().flagged("selected");
  Query query{nodes(x_names), nodes(y_names), unite(nodes(call.list("--given")), selected)};
  if (const NodeSet asked = intersect(unite(query.x, query.y), selected); !asked.empty()) {
    fail("'{}' is flagged `selected`, so it is always given; remove the flag to ask about it",
         names[asked[0]]);
  }
  require_disjoint(names, query.x, query.y, query.given);
  return query;
}

int run_separated(const Invocation& call) {
  const GraphInput input(call);
  const Model model = input.model();
  const Names& names = model.graph.names();
  const auto [x, y, given] = read_query(call, input);
  const Path path = open_path(model.graph, x, y, given);
  const auto side = [&](Nodes nodes) {
    return nodes.size() == 1 ? names[nodes[0]] : names.braced(nodes);
  };
  std::string text =
      fmt::format("{}: {} and {} are {}separated given {}\n", path.empty() ? "yes" : "no", side(x),
                  side(y), path.empty() ? "" : "not ", names.braced(given));
  nlohmann::ordered_json json = {{"separated", path.empty()},
                                 {"x", names.of(x)},
                                 {"y", names.of(y)},
                                 {"given", names.of(given)},
                                 {"reading", model.reading}};
  if (!path.empty()) {
    const bool as_written = model.graph == input.diagram().graph;
    text += fmt::format("open path{}: {}\n", as_written ? "" : " in one graph that it stands for",
                        model.graph.describe(path));
    json["path"] = edges_json(names, path);
  }
  call.answer(fmt::format("{}read as: {}\n", text, model.reading), json);
  return path.empty() ? kYes : kNo;
}

}  // namespace

Command separated_command() {
  return {"separated", "Say whether two nodes are separated, or show an open path",
          graph_parameter() +
              Parameters{{"X", Arity::optional, "One node"},
                         {"Y", Arity::optional, "The other node"},
                         {"--given", Arity::list, "The nodes to condition on", "NODE"},
                         {"--x", Arity::list, "A set of nodes in place of X", "NODE"},
                         {"--y", Arity::list, "A set of nodes in place of Y", "NODE"}} +
              question_parameters(),
          run_separated, "Nodes that the graph flags [selected] are always given."};
}

}  // namespace sepset::cli
