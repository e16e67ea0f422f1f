#include "sepset/io/learned.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/graph_json.hpp"
#include "sepset/io/mark_key.hpp"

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

Json run_json(const Learned& learned) {
  const LearnOptions& options = learned.options;
  Json run = {{"search", kSearchKinds(options.search)},
              {"test", options.test ? kTestKinds(*options.test) : "oracle"},
              {"alpha", options.alpha}};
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
                      : " by an oracle");
  }
  std::string text = fmt::format("Learned {} of class {} in {:.2f} s ({}){}.\n",
                                 counted(learned.diagram.graph.edge_count(), "edge"),
                                 kGraphClasses(options.family), learned.seconds, settings,
                                 learned.finished ? "" : ", UNFINISHED");
  if (!learned.overruled.empty()) text += describe_overruled(learned);
  return text + format_mark_key(learned.diagram);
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
  json["run"] = run_json(learned);
  return json;
}

}  // namespace sepset
