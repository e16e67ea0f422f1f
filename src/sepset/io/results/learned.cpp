#include "sepset/io/results/learned.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/mark_key.hpp"
#include "sepset/io/results/statements.hpp"
#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

using Json = nlohmann::ordered_json;

std::string describe_overruled(const Learned& learned) {
  constexpr std::size_t kShown = 3;
  const Names& names = learned.diagram.graph.names();
  std::vector<std::string> triples;
  for (const Verdict& v : learned.overruled) {
    triples.push_back(fmt::format("{} between {} and {} ({})", names[v.b], names[v.a], names[v.c],
                                  v.triplex ? "a triplex" : "no triplex"));
  }
  return fmt::format("To stay legal it overrules the tests on {}: {}.\n",
                     counted(triples.size(), "triple"), listing(triples, kShown));
}

std::string describe_knowledge(const Learned& learned) {
  constexpr std::size_t kShown = 8;
  const Diagram& diagram = learned.diagram;
  std::vector<std::string> assumed;
  for (const auto& [edge, attributes] : diagram.edge_attributes) {
    if (attributes.contains("assumed")) assumed.push_back(diagram.graph.describe(edge));
  }
  std::string text;
  if (!assumed.empty())
    text += fmt::format("Marks assumed from the knowledge, not learned: {}.\n",
                        listing(assumed, kShown));
  if (!learned.untiered.empty())
    text += fmt::format("In no tier: {}.\n", listing(diagram.graph.names().of(learned.untiered)));
  const std::size_t count = learned.objections.size();
  if (count > 0) text += "The data speak against the knowledge:\n";
  for (std::size_t i = 0; i < std::min(count, kShown); ++i)
    text += "  " + learned.objections[i] + "\n";
  if (count > kShown) text += fmt::format("  and {} more, which the JSON lists\n", count - kShown);
  return text;
}

std::string describe_missing_edges(const Learned& learned) {
  constexpr std::size_t kShown = 8;
  const Names& names = learned.diagram.graph.names();
  const std::vector<MissingEdge>& missing = learned.missing_edges;
  if (missing.empty()) return {};
  std::string text = "These pairs have no edge, yet the data show dependence:\n";
  for (const auto& [pair, log_p] : std::span(missing).first(std::min(missing.size(), kShown))) {
    text += fmt::format("  {} and {} given {} (p = {})\n", names[pair.x], names[pair.y],
                        names.braced(pair.given), format_p(log_p));
  }
  if (missing.size() > kShown)
    text += fmt::format("  and {} more, which the JSON lists\n", missing.size() - kShown);
  return text;
}

Json missing_edges_json(const Learned& learned) {
  Json list = Json::array();
  for (const auto& [pair, log_p] : learned.missing_edges) {
    Json& entry = list.emplace_back(statement_json(learned.diagram.graph.names(), pair));
    entry["p"] = static_cast<float>(std::exp(log_p));
  }
  return list;
}

Json run_json(const Learned& learned) {
  const LearnOptions& options = learned.options;
  Json run = {{"search", kSearchKinds(options.search)},
              {"test", options.test ? kTestKinds(*options.test) : "oracle"},
              {"alpha", options.alpha}};
  if (!options.model.empty()) run["model"] = options.model;
  for (const Stage stage : options.skip) run["skip"].push_back(kStages(stage));
  if (options.search == SearchKind::order) run["penalty"] = options.penalty;
  if (options.max_depth) run["max_depth"] = *options.max_depth;
  run["tests"] = learned.tests;
  run["seconds"] = learned.seconds;
  return run;
}

}  // namespace

std::string describe(const Learned& learned) {
  const LearnOptions& options = learned.options;
  std::string settings = fmt::format("search {}", kSearchKinds(options.search));
  if (options.search == SearchKind::order && options.test)
    settings += fmt::format(", penalty {}", options.penalty);
  if (learned.tests > 0) {
    settings +=
        ", " + counted(learned.tests, "test") +
        (options.test ? fmt::format(" by {} at level {}", kTestKinds(*options.test), options.alpha)
                      : " by the oracle or test given");
  }
  std::string text = fmt::format("Learned {} of class {} in {:.2f} s ({}){}.\n",
                                 counted(learned.diagram.graph.edge_count(), "edge"),
                                 kGraphClasses(options.family), learned.seconds, settings,
                                 learned.finished ? "" : ", UNFINISHED");
  if (!learned.overruled.empty()) text += describe_overruled(learned);
  return text + describe_missing_edges(learned) + describe_knowledge(learned) +
         format_mark_key(learned.diagram);
}

Json learned_json(const Learned& learned) {
  const Names& names = learned.diagram.graph.names();
  Json json = graph_json(learned.diagram);
  json["class"] = kGraphClasses(learned.options.family);
  json["legal"] = !learned.illegal;
  json["finished"] = learned.finished;
  Json& overruled = json["overruled"] = Json::array();
  for (const Verdict& v : learned.overruled) {
    overruled.push_back({{"triple", names.of(std::array{v.a, v.b, v.c})}, {"triplex", v.triplex}});
  }
  if (learned.options.search == SearchKind::order && learned.options.test)
    json["missing_edges"] = missing_edges_json(learned);
  if (learned.options.knowledge != KnowledgeSpec{}) {
    json["untiered"] = names.of(learned.untiered);
    json["objections"] = learned.objections;
  }
  json["run"] = run_json(learned);
  return json;
}

}  // namespace sepset
