#include "sepset/io/results/learned.hpp"

#include <nlohmann/json.hpp>

#include "sepset/base/name_list.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/mark_key.hpp"
#include "sepset/io/results/explanation.hpp"
#include "sepset/io/results/statements.hpp"
#include "sepset/io/results/test_result.hpp"
#include "sepset/learn/undirected.hpp"

namespace sepset {
namespace {

using Json = nlohmann::ordered_json;

std::string edge_list(std::span<const std::string> edges) {
  return listing(edges, kMostListedItems);
}

std::string indented_lines(std::span<const std::string> lines, std::size_t most) {
  std::string text;
  for (const std::string& line : lines.first(std::min(lines.size(), most)))
    text += "  " + line + "\n";
  if (lines.size() <= most) return text;
  return text + fmt::format("  and {} more, which the JSON lists\n", lines.size() - most);
}

std::string describe_overruled(const Learned& learned) {
  const Names& names = learned.diagram.graph.names();
  std::map<bool, std::vector<std::string>> triples;
  for (const Verdict& v : learned.overruled)
    triples[v.triplex].push_back(
        fmt::format("{} for {} and {}", names[v.b], names[v.a], names[v.c]));
  std::string text = fmt::format("No graph fits all tests, so those on {} were overruled.\n",
                                 counted(learned.overruled.size(), "triple"));
  for (const auto& [is_triplex, list] : triples) {
    text += fmt::format("  They found a {}: {}.\n",
                        is_triplex ? "common effect" : "mediator or common cause", edge_list(list));
  }
  return text;
}

std::string describe_knowledge(const Learned& learned) {
  const Diagram& diagram = learned.diagram;
  std::vector<std::string> assumed;
  for (const auto& [edge, attributes] : diagram.edge_attributes) {
    if (attributes.contains("assumed") && !learned.time.both_past(edge.from, edge.to))
      assumed.push_back(diagram.graph.describe(edge));
  }
  std::string text;
  if (!assumed.empty())
    text += fmt::format("Directions assumed from the knowledge, not learned: {}.\n",
                        edge_list(assumed));
  if (!learned.untiered.empty())
    text += fmt::format("In no tier: {}.\n", name_list(diagram.graph.names().of(learned.untiered)));
  if (learned.objections.empty()) return text;
  return text + "The data speak against the knowledge:\n" +
         indented_lines(learned.objections, kMostListedItems);
}

// The name only prompts a question to the user, and never steers the search.
bool sounds_fixed_at_birth(const std::string& name) {
  constexpr std::array<std::string_view, 11> kWords = {
      "age", "sex",       "gender",    "male",      "female",     "race",
      "dob", "ethnicity", "birthyear", "birthdate", "yearofbirth"};
  std::string word = lowercase(name);
  std::erase_if(word, [](char c) { return c == '_' || c == '.' || c == ' '; });
  return std::ranges::count(kWords, word) > 0;
}

std::string suggest_no_causes(const Learned& learned) {
  if (!learned.options.test) return {};
  const Graph& graph = learned.diagram.graph;
  const std::vector<std::string>& declared = learned.options.knowledge.causeless;
  std::vector<std::string> names;
  for (Node v = 0; v < graph.size(); ++v) {
    const std::string& name = graph.names()[v];
    if (sounds_fixed_at_birth(name) && std::ranges::count(declared, name) == 0 &&
        std::ranges::any_of(graph.links(v),
                            [](const Link& link) { return link.ends.near == Mark::head; }))
      names.push_back(name);
  }
  if (names.empty()) return {};
  return fmt::format(
      "Arrows point into {}. Name a variable after --no-causes if nothing here can cause it.\n",
      name_list(names));
}

std::vector<std::string> words_for(const Departure& departure) {
  if (departure.mechanism) return {"mechanism"};
  std::vector<std::string> words;
  if (departure.mean) words.emplace_back("mean");
  if (departure.spread) words.emplace_back("spread");
  return words;
}

std::string describe_changes(const Learned& learned) {
  const Experiments& experiments = learned.experiments;
  std::vector<std::string> lines;
  for (const RegimeFindings& found : experiments.regimes) {
    std::vector<std::string> changes;
    for (const auto& [v, departure] : found.changed) {
      changes.push_back(fmt::format("{} ({})", learned.diagram.graph.names()[v],
                                    join(words_for(departure), " and ")));
    }
    if (!changes.empty())
      lines.push_back(fmt::format("{}: {}", found.regime.name, name_list(changes)));
  }
  if (lines.empty())
    return experiments.has_targets ? "" : "No regime was found to change any variable.\n";
  const std::string text =
      experiments.has_targets
          ? "Regimes that also changed variables which are not their targets, "
            "directly or through hidden causes:\n"
          : "What each regime changed, given the parents and against the others:\n";
  return text + indented_lines(lines, kMostListedItems);
}

std::string describe_experiments(const Learned& learned) {
  if (learned.experiments.regimes.empty()) return {};
  std::vector<std::string> settled;
  for (const auto& [edge, attributes] : learned.diagram.edge_attributes) {
    if (attributes.contains("experiment")) settled.push_back(learned.diagram.graph.describe(edge));
  }
  return describe_changes(learned) +
         (settled.empty() ? "The experiments settled no further direction.\n"
                          : fmt::format("The experiments settled: {}.\n", edge_list(settled)));
}

Json regimes_json(const Learned& learned) {
  Json list = Json::array();
  for (const RegimeFindings& found : learned.experiments.regimes) {
    Json changed = Json::object();
    for (const auto& [v, departure] : found.changed)
      changed[learned.diagram.graph.names()[v]] = words_for(departure);
    list.push_back({{"name", found.regime.name},
                    {"rows", found.rows},
                    {"targets", found.regime.targets},
                    {"changed", std::move(changed)}});
  }
  return list;
}

std::string describe_missing_edges(const Learned& learned) {
  constexpr std::size_t kWithTests = 8;
  constexpr std::size_t kWithoutTests = 30;
  const Names& names = learned.diagram.graph.names();
  std::vector<std::string> lines;
  std::vector<std::string> weaker;
  for (const auto& [pair, log_p] : learned.missing_edges) {
    const std::string both = fmt::format("{} and {}", names[pair.x], names[pair.y]);
    if (lines.size() < kWithTests) {
      lines.push_back(fmt::format("{} {} (p = {})", both, held_fixed_phrase(names, pair.given),
                                  format_p(log_p)));
    } else {
      weaker.push_back(both);
    }
  }
  if (lines.empty()) return {};
  if (!weaker.empty()) lines.push_back("less clearly: " + listing(weaker, kWithoutTests));
  return "These pairs have no edge, yet the data show dependence:\n" +
         indented_lines(lines, lines.size());
}

std::string describe_lagged_edges(const Learned& learned) {
  const TimeSlices& time = learned.time;
  const Graph& graph = learned.diagram.graph;
  if (time.empty()) return {};
  constexpr std::array kTitles = {"At the same time", "From other variables' past",
                                  "From a variable's own past", "From columns that never change"};
  std::map<std::size_t, std::vector<std::string>> groups;
  for (const Edge& edge : time.distinct_edges(graph)) {
    std::size_t kind = time.is_past(edge.from) ? 3 : 0;
    if (time.lag(edge.from) > 0) kind = time.variable(edge.from) == edge.to ? 2 : 1;
    groups[kind].push_back(graph.describe(edge));
  }
  std::string text;
  for (const auto& [kind, edges] : groups)
    text += fmt::format("  {}: {}.\n", kTitles[kind], edge_list(edges));
  return text + "X:1 is X one step earlier. The graph repeats each edge at the earlier steps.\n";
}

std::string describe_model(const Learned& learned) {
  constexpr std::array kPhrases = {"by their values", "by their ranks",
                                   "as coarse readings of continuous traits",
                                   "as labels without order"};
  const ModelReport& report = learned.report;
  const Graph& graph = learned.diagram.graph;
  std::map<Treatment, std::vector<std::string>> groups;
  for (Node v = 0; v < std::ssize(report.columns); ++v)
    if (learned.time.lag(v) == 0) groups[report.columns[v]].push_back(graph.names()[v]);
  std::string text;
  for (const auto& [treatment, names] : groups) {
    text += fmt::format("Modelled {}: {}.\n", kPhrases[static_cast<std::size_t>(treatment)],
                        groups.size() == 1 ? "all columns" : name_list(names));
  }
  if (!report.trends.empty())
    text += fmt::format("Taken out of all columns: {}.\n", join(report.trends, ", "));
  std::vector<std::string> items;
  for (const Edge& edge : graph.edges()) {
    if (report.curved.contains(pair_of(edge.from, edge.to))) items.push_back(graph.describe(edge));
  }
  if (!items.empty()) text += fmt::format("Curved: {}.\n", edge_list(items));
  items.clear();
  for (const std::uint32_t row : report.wild_rows) items.push_back(std::to_string(row + 1));
  if (items.empty()) return text;
  return text + fmt::format(
                    "Taken as missing, as far beyond the rest of their columns: {}, in row{} {}.\n",
                    counted(report.wild_cells, "cell"), items.size() == 1 ? "" : "s",
                    listing(items, kMostListedItems));
}

void put_model(const Learned& learned, Json& json) {
  const ModelReport& report = learned.report;
  const Graph& graph = learned.diagram.graph;
  const std::vector<Edge> edges = graph.edges();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (report.curved.contains(pair_of(edges[i].from, edges[i].to)))
      json["edges"][i]["curved"] = true;
  }
  if (report.columns.empty()) return;
  Json::object_t treatments;
  for (Node v = 0; v < graph.size(); ++v)
    treatments.emplace_back(graph.names()[v], kTreatments(report.columns[v]));
  json["run"]["modelled"] = std::move(treatments);
  if (!learned.time.empty()) json["run"]["trends"] = report.trends;
  Json& rows = json["run"]["wild_rows"] = Json::array();
  for (const std::uint32_t row : report.wild_rows) rows.push_back(row + 1);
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

std::string describe(const Learned& learned, std::string_view about_edges) {
  const LearnOptions& options = learned.options;
  std::string settings =
      options.undirected
          ? fmt::format("aiming at {:g}% false edges", 100 * kFalseShareOverLevel * options.alpha)
          : fmt::format("search {}", kSearchKinds(options.search));
  if (options.search == SearchKind::order && options.test && !options.undirected)
    settings += fmt::format(", penalty {}", options.penalty);
  if (learned.tests > 0) {
    settings +=
        ", " + counted(learned.tests, "test") +
        (options.test ? fmt::format(" by {} at level {}", kTestKinds(*options.test), options.alpha)
                      : " by the oracle or test given");
  }
  std::string text = fmt::format(
      "Learned {} of class {} in {:.2f} s ({}){}.\n",
      counted(learned.time.distinct_edges(learned.diagram.graph).size(), "edge"),
      class_name(options), learned.seconds, settings, learned.finished ? "" : ", UNFINISHED");
  text += describe_lagged_edges(learned) + describe_model(learned);
  text += about_edges;
  if (!learned.overruled.empty()) text += describe_overruled(learned);
  return text + describe_missing_edges(learned) + describe_experiments(learned) +
         describe_knowledge(learned) + suggest_no_causes(learned) +
         format_mark_key(learned.diagram);
}

Json learned_json(const Learned& learned) {
  const Names& names = learned.diagram.graph.names();
  Json json = graph_json(learned.diagram);
  json["class"] = class_name(learned.options);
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
  if (!learned.experiments.regimes.empty()) json["regimes"] = regimes_json(learned);
  json["run"] = run_json(learned);
  put_model(learned, json);
  return json;
}

}  // namespace sepset
