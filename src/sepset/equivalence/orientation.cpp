#include "sepset/equivalence/orientation.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/graph/traversal.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

TriplexVerdict triplexes_of(const Graph& graph) {
  return
      [&graph](Node a, Node b, Node c) { return is_triplex(*graph.ends(b, a), *graph.ends(b, c)); };
}

Graph orient(const Graph& skeleton, const TriplexVerdict& is_triplex, GraphClass family) {
  return is_chain_class(family) ? Blocks(skeleton, is_triplex, family).to_graph()
                                : orient_pag(skeleton, is_triplex);
}

Blocks::Blocks(const Graph& skeleton, TriplexVerdict is_triplex, GraphClass family)
    : skeleton_(skeleton),
      is_triplex_(std::move(is_triplex)),
      family_(family),
      first_(skeleton.size() + 1) {
  for (Node v = 0; v < skeleton.size(); ++v) first_[v + 1] = first_[v] + skeleton.links(v).size();
  rules_.resize(first_.back(), Rule::none);
  apply_r1();
  close();
  if (family == GraphClass::dag) return;
  block_chordless_cycles();
  close();
}

void Blocks::assume(std::span<const std::pair<Node, Node>> ends) {
  has_assumptions_ = true;
  for (const auto& [a, b] : ends) add(a, b, Rule::assumed);
  close();
}

void Blocks::add(Node a, Node b, Rule rule) {
  Rule& slot = rules_[first_[a] + skeleton_.position(a, b)];
  if (slot != Rule::none) return;
  slot = rule;
  fresh_.emplace_back(a, b);
}

void Blocks::close() {
  while (!fresh_.empty()) {
    for (std::size_t i = 0; i < fresh_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const auto [a, b] = fresh_[i];
      apply_r2(a, b);
      apply_r4(a, b);
    }
    fresh_.clear();
    apply_r3();
    if (has_assumptions_ && family_ == GraphClass::dag) apply_meek_r4();
  }
}

// A - B - C, a triplex  =>  A |- B -| C
void Blocks::apply_r1() {
  for (Node b = 0; b < skeleton_.size(); ++b) {
    for (const Link& a : skeleton_.links(b)) {
      throw_if_cancelled();
      for (const Link& c : skeleton_.links(b)) {
        if (a.node == c.node || skeleton_.adjacent(a.node, c.node)) continue;
        if (!is_triplex_(a.node, b, c.node)) continue;
        add(a.node, b, Rule::r1);
        break;
      }
    }
  }
}

// A |- B - C, unshielded and no triplex  =>  B |- C
void Blocks::apply_r2(Node a, Node b) {
  throw_if_cancelled();
  const auto links = skeleton_.links(b);
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Node c = links[i].node;
    if (c == a || has_at(b, i) || skeleton_.adjacent(a, c) || is_triplex_(a, b, c)) continue;
    add(b, c, Rule::r2);
  }
}

// A |- ... |- B and A - B  =>  A |- B
void Blocks::apply_r3() {
  const std::vector<Node> rank =
      strong_components(skeleton_, [this](Node v, std::size_t i) { return has_at(v, i); });
  Marker seen(skeleton_.size());
  std::vector<Node> queue;
  std::vector<std::pair<Node, Node>> found;
  for (Node a = 0; a < skeleton_.size(); ++a) {
    const auto links = skeleton_.links(a);
    Node highest = kNoNode;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (!has_at(a, i)) highest = std::max(highest, rank[links[i].node]);
    }
    if (highest < rank[a]) continue;
    throw_if_cancelled();
    seen.clear();
    queue.assign(1, a);
    for (std::size_t k = 0; k < queue.size(); ++k) {
      const auto onward = skeleton_.links(queue[k]);
      for (std::size_t i = 0; i < onward.size(); ++i) {
        const Node w = onward[i].node;
        if (has_at(queue[k], i) && rank[w] <= highest && seen.add(w)) queue.push_back(w);
      }
    }
    for (const Link& link : links) {
      if (seen.has(link.node)) found.emplace_back(a, link.node);
    }
  }
  for (const auto& [a, b] : found) add(a, b, Rule::r3);
}

// C |- B -| D, and A adjacent to all three, with C - A - D unshielded and no triplex  =>  A |- B
void Blocks::apply_r4(Node c, Node b) {
  for (const Link& to_a : skeleton_.links(c)) {
    throw_if_cancelled();
    const Node a = to_a.node;
    if (!skeleton_.adjacent(a, b) || has(a, b)) continue;
    for (const Link& to_d : skeleton_.links(a)) {
      const Node d = to_d.node;
      if (d == c || !skeleton_.adjacent(d, b) || !has(d, b) || skeleton_.adjacent(c, d)) continue;
      if (is_triplex_(c, a, d)) continue;
      add(a, b, Rule::r4);
      break;
    }
  }
}

// Meek's fourth rule, which only assumptions can trigger:
// D -> C -> B, and A adjacent to all three, with D - A - B unshielded and no collider  =>  A -> B
void Blocks::apply_meek_r4() {
  for (const Edge& edge : skeleton_.edges()) {
    if (has(edge.from, edge.to) || has(edge.to, edge.from)) continue;
    throw_if_cancelled();
    for (const auto& [a, b] : {std::pair{edge.from, edge.to}, std::pair{edge.to, edge.from}}) {
      const NodeSet around = skeleton_.adjacents(a);
      for (const Node c : intersect(around, skeleton_.adjacents(b))) {
        if (!has(c, b)) continue;
        for (const Node d : intersect(around, skeleton_.adjacents(c))) {
          if (d != b && has(d, c) && !skeleton_.adjacent(d, b) && !is_triplex_(d, a, b)) {
            add(a, b, Rule::r4);
          }
        }
      }
    }
  }
}

// Line 10: both ends of each edge on a chordless cycle of four or more edges without blocks.
void Blocks::block_chordless_cycles() {
  std::vector<Edge> unblocked;
  for (const Edge& edge : skeleton_.edges()) {
    if (!has(edge.from, edge.to) && !has(edge.to, edge.from)) {
      unblocked.push_back({edge.from, edge.to, kLine});
    }
  }
  for (const auto& [a, b] : edges_on_holes(Graph(skeleton_.names(), unblocked), skeleton_)) {
    add(a, b, Rule::cycle);
    add(b, a, Rule::cycle);
  }
}

Graph Blocks::to_graph() const {
  Graph graph = skeleton_;
  for (const Edge& edge : skeleton_.edges()) {
    Ends ends{has(edge.to, edge.from) ? Mark::head : Mark::tail,
              has(edge.from, edge.to) ? Mark::head : Mark::tail};
    if (ends == kBidirected && family_ == GraphClass::amp) ends = kLine;
    graph.set(edge.from, edge.to, ends);
  }
  if (family_ == GraphClass::mamp || family_ == GraphClass::mvr) restore_lines(graph);
  return graph;
}

void Blocks::restore_lines(Graph& graph) const {
  // Line 14: A <-> B <-> C, unshielded and no triplex  =>  A -- B -- C
  std::vector<Pair> lines;
  for (Node b = 0; b < graph.size(); ++b) {
    const NodeSet spouses = graph.spouses(b);
    for (const Node a : spouses) {
      throw_if_cancelled();
      if (std::any_of(spouses.begin(), spouses.end(), [&](Node c) {
            return c != a && !graph.adjacent(a, c) && !is_triplex_(a, b, c);
          })) {
        lines.emplace_back(a, b);
      }
    }
  }
  for (const auto& [a, b] : lines) graph.set(a, b, kLine);

  // Lines 15-17: A <-> B and A -- C -- B  =>  A -- B
  std::vector<Node> pending = all_nodes(graph.size());
  while (!pending.empty()) {
    const Node a = pending.back();
    pending.pop_back();
    throw_if_cancelled();
    const NodeSet neighbours = graph.neighbours(a);
    for (const Node b : graph.spouses(a)) {
      if (std::any_of(neighbours.begin(), neighbours.end(),
                      [&](Node c) { return graph.ends(c, b) == kLine; })) {
        graph.set(a, b, kLine);
        pending.insert(pending.end(), {a, b});
      }
    }
  }
}

}  // namespace sepset
