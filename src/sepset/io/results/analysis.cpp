#include "sepset/io/results/analysis.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "sepset/io/results/edge_summary.hpp"
#include "sepset/io/results/explanation.hpp"
#include "sepset/io/results/test_result.hpp"

namespace sepset {
namespace {

using Json = nlohmann::ordered_json;

void put_support(const Support& support, Node a, Node b, Json& entry) {
  if (support.replicates == 0) return;
  entry["support"] = support.share(a, b);
  Json& types = entry["type_support"] = Json::object();
  for (const auto& [type, share] : support.type_shares(a, b)) types[symbol(type)] = share;
}

void put_test(const Names& names, const TestedSet& test, Json& entry) {
  if (test.result.testable) {
    entry["p"] = test.result.p();
    entry["log_p"] = test.result.log_p;
  }
  entry["given"] = names.of(test.given);
}

// An edge between earlier steps has the size of its latest copy.
void put_size(const Analysis& analysis, const Edge& edge, Json& entry) {
  const auto [a, b] = analysis.learned.time.latest(edge.from, edge.to);
  const auto size = analysis.learned.sizes.find(pair_of(a, b));
  if (size == analysis.learned.sizes.end()) return;
  const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6; };
  const std::string key = size_key(size->second);
  entry[key] = rounded(size->second.value);
  const auto interval = analysis.intervals.find(size->first);
  if (interval == analysis.intervals.end()) return;
  entry[key + "_lower"] = rounded(interval->second.lower);
  entry[key + "_upper"] = rounded(interval->second.upper);
}

void put_edge(const Analysis& analysis, const GivenDirections& given, const Edge& edge,
              Json& entry) {
  const Diagram& diagram = analysis.learned.diagram;
  put_size(analysis, edge, entry);
  put_support(analysis.support, edge.from, edge.to, entry);
  if (diagram.attribute(edge, "assumed") != nullptr) entry["assumed"] = true;
  if (given.rule_out_reverse(edge)) entry["reverse_ruled_out"] = true;
  if (diagram.attribute(edge, "experiment") != nullptr) entry["experiment"] = true;
  const auto found = analysis.evidence.edges.find(pair_of(edge.from, edge.to));
  if (found == analysis.evidence.edges.end()) return;
  const EdgeEvidence& evidence = found->second;
  Json& types = entry["types"];
  for (const Ends type : analysis.learned.options.undirected ? std::vector{kLine} : evidence.types)
    types.push_back(symbol(edge.from < edge.to ? type : type.reversed()));
  if (evidence.score_loss) entry["strength"]["score_loss"] = *evidence.score_loss;
  if (evidence.weakest) put_test(diagram.graph.names(), *evidence.weakest, entry["strength"]);
  if (!evidence.oriented_by.empty()) entry["oriented_by"] = evidence.oriented_by;
  entry["explanation"] = explanation(analysis, edge.from, edge.to);
}

Json missing_pairs_json(const Analysis& analysis) {
  const Graph& graph = analysis.learned.diagram.graph;
  const auto& missing = analysis.evidence.missing;
  std::set<Pair> pairs;
  for (const auto& entry : missing) pairs.insert(entry.first);
  for (const auto& entry : analysis.support.counts) pairs.insert(entry.first);
  Json list = Json::array();
  for (const auto& [a, b] : pairs) {
    if (graph.adjacent(a, b) || analysis.learned.time.both_past(a, b)) continue;
    Json entry = {{"x", graph.names()[a]}, {"y", graph.names()[b]}};
    put_support(analysis.support, a, b, entry);
    if (const auto found = missing.find({a, b}); found != missing.end()) {
      if (const auto& test = found->second.test) put_test(graph.names(), *test, entry);
      entry["explanation"] = explanation(analysis, a, b);
    }
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace

std::string describe(const Analysis& analysis) {
  return describe(analysis.learned, describe_edges(analysis));
}

Json learned_json(const Analysis& analysis) {
  Json json = learned_json(analysis.learned);
  const std::vector<Edge> edges = analysis.learned.diagram.graph.edges();
  const GivenDirections given(analysis);
  for (std::size_t i = 0; i < edges.size(); ++i)
    put_edge(analysis, given, edges[i], json["edges"][i]);
  if (analysis.replicates_asked > 0) {
    json["bootstrap"] = {
        {"replicates", analysis.support.replicates},
        {"asked", analysis.replicates_asked},
        {"drawn_from", analysis.gaussian_replicates ? "covariance" : kDrawnUnits(analysis.drawn)}};
  }
  const Evidence& evidence = analysis.evidence;
  if (analysis.support.replicates > 0 || !evidence.edges.empty() || !evidence.missing.empty())
    json["pairs"] = missing_pairs_json(analysis);
  return json;
}

}  // namespace sepset
