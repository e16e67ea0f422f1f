#include "sepset/graph/diagram.hpp"

#include <bit>

#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// The first eight bytes, as a number that sorts as they do.
std::uint64_t leading_bytes(std::string_view name) {
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(8, name.size()); ++i) {
    bytes |= std::uint64_t{static_cast<std::uint8_t>(name[i])} << (56 - 8 * i);
  }
  return bytes;
}

}  // namespace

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

bool Diagram::has_assumptions() const {
  return std::any_of(edge_attributes.begin(), edge_attributes.end(),
                     [](const auto& entry) { return entry.second.contains("learned"); });
}

Graph Diagram::without_assumptions() const {
  Graph learned = graph;
  for (const auto& [edge, list] : edge_attributes) {
    const std::string* type = attribute(edge, "learned");
    if (type == nullptr) continue;
    const std::optional<Ends> ends = parse_symbol(*type);
    if (!ends)
      fail("the attribute `learned` of {} must be an edge type, not '{}'", graph.describe(edge),
           *type);
    learned.set(edge.from, edge.to, ends);
  }
  return learned;
}

const std::string* Diagram::attribute(const Edge& edge, const std::string& key) const {
  const auto list = edge_attributes.find(edge.canonical());
  if (list == edge_attributes.end()) return nullptr;
  const auto entry = list->second.find(key);
  return entry == list->second.end() ? nullptr : &entry->second;
}

// A flat table, because a node-based map makes large graphs several times slower to read.
Node DiagramBuilder::node(std::string_view name) {
  throw_if_cancelled();
  const auto slot_of = [this](std::uint64_t key, const auto& matches) -> Slot& {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    std::size_t i =
        ((key ^ key >> 32) * kGoldenRatio) >> std::countl_zero(std::uint64_t{slots_.size() - 1});
    while (slots_[i].node != kNoNode && !matches(slots_[i])) i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  };
  if (2 * names_.size() >= slots_.size()) {
    const auto old = std::exchange(slots_, {});
    slots_.resize(std::max<std::size_t>(64, 2 * old.size()));
    for (const Slot& slot : old) {
      if (slot.node != kNoNode) slot_of(slot.key, [](auto&) { return false; }) = slot;
    }
  }
  const bool is_short = name.size() < 8;
  const std::uint64_t key =
      is_short ? leading_bytes(name) | name.size() : std::hash<std::string_view>{}(name) | 8;
  Slot& slot = slot_of(key, [&](const Slot& other) {
    return other.key == key && (is_short || names_[other.node] == name);
  });
  if (slot.node == kNoNode) {
    if (name.empty()) fail("a node has an empty name");
    if (std::ssize(names_) == kMostNodes) fail("more nodes than the limit of {}", kMostNodes);
    slot = {key, static_cast<Node>(names_.size())};
    names_.emplace_back(name);
  }
  return slot.node;
}

void DiagramBuilder::edge(Node from, Node to, Ends ends, const Attributes& attributes) {
  throw_if_cancelled();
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
  for (Node v = 0; v < std::ssize(names_); ++v) order[v] = {leading_bytes(names_[v]), v};
  std::sort(order.begin(), order.end(), [this](const auto& a, const auto& b) {
    throw_if_cancelled();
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
    throw_if_cancelled();
    for (const auto& [key, value] : list) diagram.node_attributes[number[node]][key] = value;
  }
  for (const auto& [edge, list] : edge_attributes_) {
    throw_if_cancelled();
    for (const auto& [key, value] : list) diagram.edge_attributes[renumbered(edge)][key] = value;
  }
  return diagram;
}

}  // namespace sepset
