#include "sepset/graph/diagram.hpp"

namespace sepset {

Kind member_kind(GraphClass family) {
  constexpr std::array kByClass = {Kind::dag, Kind::amp, Kind::mvr, Kind::mamp,
                                   Kind::mag, Kind::mag, Kind::dag};
  return kByClass[static_cast<std::size_t>(family)];
}

Kind essential_kind(GraphClass family) {
  if (family == GraphClass::dag) return Kind::pdag;
  return is_chain_class(family) ? member_kind(family) : Kind::pag;
}

NodeSet Diagram::flagged(const std::string& key) const {
  NodeSet nodes;
  for (const auto& [node, list] : node_attributes) {
    if (list.contains(key)) nodes.push_back(node);
  }
  return nodes;
}

void Diagram::take_node_attributes(const Diagram& source) {
  attributes = source.attributes;
  for (const auto& [node, list] : source.node_attributes) {
    if (const auto own = graph.names().find(source.graph.names()[node]))
      node_attributes[*own] = list;
  }
}

const std::string* Diagram::attribute(const Edge& edge, const std::string& key) const {
  const auto list = edge_attributes.find(edge.canonical());
  if (list == edge_attributes.end()) return nullptr;
  const auto entry = list->second.find(key);
  return entry == list->second.end() ? nullptr : &entry->second;
}

// A flat table, because a node-based map makes large graphs several times slower to read.
Node DiagramBuilder::node(std::string_view name) {
  const auto slot_of = [this](std::uint32_t hash, const auto& matches) {
    std::size_t i = hash & (slots_.size() - 1);
    while (slots_[i].second != kNoNode && !matches(slots_[i])) i = (i + 1) & (slots_.size() - 1);
    return i;
  };
  if (2 * names_.size() >= slots_.size()) {
    const auto old = std::exchange(slots_, {});
    slots_.assign(std::max<std::size_t>(64, 2 * old.size()), {0, kNoNode});
    for (const auto& slot : old) {
      if (slot.second != kNoNode) slots_[slot_of(slot.first, [](auto&) { return false; })] = slot;
    }
  }
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  auto& slot = slots_[slot_of(hash, [&](const auto& other) {
    return other.first == hash && names_[other.second] == name;
  })];
  if (slot.second == kNoNode) {
    if (name.empty()) fail("a node has an empty name");
    if (std::ssize(names_) == kMostNodes) fail("more nodes than the limit of {}", kMostNodes);
    slot = {hash, static_cast<Node>(names_.size())};
    names_.emplace_back(name);
  }
  return slot.second;
}

void DiagramBuilder::edge(Node from, Node to, Ends ends, const Attributes& attributes) {
  if (edges_.size() == kMostEdges) fail("more edges than the limit of {}", kMostEdges);
  edges_.push_back({from, to, ends});
  if (!attributes.empty()) edge_attributes_.emplace_back(edges_.back(), attributes);
}

void DiagramBuilder::annotate(Node node, const Attributes& attributes) {
  if (!attributes.empty()) node_attributes_.emplace_back(node, attributes);
}

Diagram DiagramBuilder::build(std::optional<Kind> kind, Attributes attributes) && {
  // Sorting on the first eight bytes, held beside the number, rarely has to touch the strings.
  std::vector<std::pair<std::uint64_t, Node>> order(names_.size());
  for (Node v = 0; v < std::ssize(names_); ++v) {
    std::uint64_t prefix = 0;
    for (std::size_t i = 0; i < 8; ++i) {
      prefix = prefix << 8 | (i < names_[v].size() ? static_cast<std::uint8_t>(names_[v][i]) : 0);
    }
    order[v] = {prefix, v};
  }
  std::sort(order.begin(), order.end(), [this](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : names_[a.second] < names_[b.second];
  });
  std::vector<Node> number(names_.size());
  std::vector<std::string> sorted(names_.size());
  for (Node i = 0; i < std::ssize(order); ++i) {
    number[order[i].second] = i;
    sorted[i] = std::move(names_[order[i].second]);
  }
  const auto renumbered = [&](const Edge& edge) {
    return Edge{number[edge.from], number[edge.to], edge.ends}.canonical();
  };
  for (Edge& edge : edges_) edge = renumbered(edge);
  Diagram diagram{Graph(Names(std::move(sorted)), edges_), kind, std::move(attributes)};
  for (const auto& [node, list] : node_attributes_) {
    for (const auto& [key, value] : list) diagram.node_attributes[number[node]][key] = value;
  }
  for (const auto& [edge, list] : edge_attributes_) {
    for (const auto& [key, value] : list) diagram.edge_attributes[renumbered(edge)][key] = value;
  }
  return diagram;
}

}  // namespace sepset
