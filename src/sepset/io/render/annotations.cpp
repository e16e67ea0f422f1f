#include "sepset/io/render/annotations.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/formats/graph_json.hpp"
#include "sepset/learn/evidence/support.hpp"

namespace sepset {
namespace {

// Null unless the owner is an object with that key.
template <class Json>
const Json& entry_of(const Json& owner, const char* key) {
  static const Json none;
  const auto found = owner.find(key);
  return found == owner.end() ? none : *found;
}

template <class Json>
std::map<Ends, double> type_shares_in(const Json& shares) {
  std::map<Ends, double> found;
  for (const auto& item : shares.items()) {
    const std::optional<Ends> type = parse_symbol(item.key());
    if (type && item.value().is_number()) found[*type] = item.value().template get<double>();
  }
  return found;
}

template <class Json>
void add_edge_annotations(const Json& edge, Annotations& annotations) {
  const auto word = [&](const char* key) {
    const Json& value = entry_of(edge, key);
    return value.is_string() ? value.template get<std::string>() : "";
  };
  const std::optional<Ends> ends = parse_symbol(word("type"));
  if (!ends) return;
  Attributes found;
  for (const char* key : {"correlation", "association"}) {
    if (entry_of(edge, key).is_number()) found[key] = entry_of(edge, key).dump();
  }
  if (const Json& shares = entry_of(edge, "type_support"); shares.is_object()) {
    if (const std::optional<double> share = arrowhead_share(*ends, type_shares_in(shares)))
      found["head_support"] = fmt::format("{:.6g}", *share);
  }
  if (entry_of(edge, "support").is_number()) found["joined"] = entry_of(edge, "support").dump();
  if (entry_of(edge, "reverse_ruled_out") == true) found["reverse_ruled_out"] = "";
  if (!found.empty())
    annotations.edges[{word("from"), word("type"), word("to")}] = std::move(found);
}

template <class Json>
Annotations read_annotations(const Json& result) {
  Annotations annotations;
  for (const Json& edge : entry_of(result, "edges")) add_edge_annotations(edge, annotations);
  std::size_t number = 0;
  for (const Json& tier : entry_of(result, "tiers")) {
    ++number;
    for (const Json& name : tier) {
      if (name.is_string()) annotations.tiers[name.template get<std::string>()] = number;
    }
  }
  return annotations;
}

}  // namespace

Annotations annotations_of(const nlohmann::ordered_json& result) {
  return read_annotations(result);
}

Annotations annotations_in_file(std::string_view text) {
  if (!is_json_object(text) || text.find("\"run\"") == std::string_view::npos) return {};
  return read_annotations(nlohmann::json::parse(text, nullptr, false));
}

Diagram with_annotations(Diagram diagram, const Annotations& annotations) {
  if (annotations.empty()) return diagram;
  const Names& names = diagram.graph.names();
  for (const Edge& edge : diagram.graph.edges()) {
    const auto found =
        annotations.edges.find({names[edge.from], std::string(symbol(edge.ends)), names[edge.to]});
    if (found != annotations.edges.end())
      diagram.edge_attributes[edge].insert(found->second.begin(), found->second.end());
  }
  for (const auto& [name, tier] : annotations.tiers) {
    if (const auto v = names.find(name)) diagram.node_attributes[*v]["tier"] = std::to_string(tier);
  }
  return diagram;
}

}  // namespace sepset
