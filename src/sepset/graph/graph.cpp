#include "sepset/graph/graph.hpp"

#include <array>

#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// Indexed by 3 * near + far.
constexpr std::array<std::string_view, 9> kSymbols = {"--",  "->",  "--@", "<-", "<->",
                                                      "<-@", "@--", "@->", "@-@"};

}  // namespace

std::string_view symbol(Ends ends) {
  return kSymbols[3 * static_cast<int>(ends.near) + static_cast<int>(ends.far)];
}

std::optional<Ends> parse_symbol(std::string_view text) {
  const auto i = std::find(kSymbols.begin(), kSymbols.end(), text) - kSymbols.begin();
  if (i == std::ssize(kSymbols)) return std::nullopt;
  return Ends{static_cast<Mark>(i / 3), static_cast<Mark>(i % 3)};
}

Edge Edge::canonical() const {
  const bool written = ends.near == ends.far
                           ? from <= to
                           : ends == kArrow || ends == kCircleArrow || ends == kCircleTail;
  return written ? *this : Edge{to, from, ends.reversed()};
}

Graph::Graph(Names names, std::span<const Edge> edges)
    : names_(std::move(names)), links_(names_.size()) {
  std::vector<std::uint32_t> degrees(links_.size());
  for (const Edge& edge : edges) {
    ++degrees[edge.from];
    ++degrees[edge.to];
  }
  for (Node v = 0; v < size(); ++v) links_[v].reserve(degrees[v]);
  for (const Edge& edge : edges) {
    throw_if_cancelled();
    links_[edge.from].push_back({edge.to, edge.ends});
    links_[edge.to].push_back({edge.from, edge.ends.reversed()});
  }
  for (auto& links : links_) {
    throw_if_cancelled();
    const auto falls = [](const Link& a, const Link& b) { return a.node >= b.node; };
    if (std::ranges::adjacent_find(links, falls) == links.end()) continue;
    std::sort(links.begin(), links.end());
    links.erase(std::unique(links.begin(), links.end()), links.end());
  }
}

NodeSet Graph::adjacents(Node v) const {
  NodeSet nodes;
  nodes.reserve(links_[v].size());
  for (const Link& link : links_[v]) {
    if (nodes.empty() || nodes.back() != link.node) nodes.push_back(link.node);
  }
  return nodes;
}

NodeSet Graph::linked(Node v, Ends ends) const {
  NodeSet nodes;
  for (const Link& link : links_[v]) {
    if (link.ends == ends) nodes.push_back(link.node);
  }
  return nodes;
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> edges;
  for (Node v = 0; v < size(); ++v) {
    for (const Link& link : links_[v]) {
      const Edge edge{v, link.node, link.ends};
      if (edge == edge.canonical()) edges.push_back(edge);
    }
  }
  return edges;
}

std::size_t Graph::edge_count() const {
  std::size_t count = 0;
  for (Node v = 0; v < size(); ++v) {
    auto link = links_[v].begin() + static_cast<std::ptrdiff_t>(position(v, v));
    for (; link != links_[v].end() && link->node == v; ++link) {
      const Edge loop{v, v, link->ends};
      count += loop == loop.canonical() ? 1 : 0;
    }
    count += links_[v].end() - link;
  }
  return count;
}

bool Graph::has_edge_type(Ends ends) const {
  for (const auto& links : links_) {
    for (const Link& link : links) {
      if (link.ends == ends) return true;
    }
  }
  return false;
}

bool Graph::has_circles() const {
  for (const auto& links : links_) {
    for (const Link& link : links) {
      if (link.ends.near == Mark::circle) return true;
    }
  }
  return false;
}

void Graph::set(Node a, Node b, std::optional<Ends> ends) {
  const auto set_half = [this](Node from, Node to, std::optional<Ends> type) {
    auto& links = links_[from];
    const auto place = links.begin() + static_cast<std::ptrdiff_t>(position(from, to));
    if (place == links.end() || place->node != to) {
      if (type) links.insert(place, {to, *type});
    } else if (type) {
      place->ends = *type;
    } else {
      links.erase(place);
    }
  };
  set_half(a, b, ends);
  set_half(b, a, ends ? std::optional(ends->reversed()) : std::nullopt);
}

Graph Graph::skeleton(Ends ends) const {
  Graph result = *this;
  for (auto& links : result.links_) {
    for (Link& link : links) link.ends = ends;
    links.erase(std::unique(links.begin(), links.end()), links.end());
  }
  return result;
}

Graph Graph::induced(Nodes nodes) const {
  Graph result(Names(names_.of(nodes)));
  for (Node i = 0; i < result.size(); ++i) {
    for (const Link& link : links_[nodes[i]]) {
      const auto place = std::lower_bound(nodes.begin(), nodes.end(), link.node);
      if (place == nodes.end() || *place != link.node) continue;
      result.links_[i].push_back({static_cast<Node>(place - nodes.begin()), link.ends});
    }
  }
  return result;
}

std::string Graph::describe(const Path& path) const {
  if (path.empty()) return {};
  std::string text = names_[path.front().from];
  for (const Edge& edge : path) {
    text.append(" ").append(symbol(edge.ends)).append(" ").append(names_[edge.to]);
  }
  return text;
}

}  // namespace sepset
