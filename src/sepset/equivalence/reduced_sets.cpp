#include "sepset/equivalence/reduced_sets.hpp"

#include <array>

#include "sepset/base/error.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

using ReducedTriple = std::array<Node, 3>;

/// Finds each reduced set of three nodes once, from its head.
class ReducedTriples {
 public:
  explicit ReducedTriples(const Graph& mag)
      : mag_(mag),
        ancestors_(mag.size()),
        district_(mag.size()),
        third_ancestors_(mag.size()),
        third_district_(mag.size()),
        tried_(mag.size()) {}

  std::vector<ReducedTriple> sorted() && {
    for (Node v = 0; v < mag_.size(); ++v) {
      add_parent_pairs(v);
      for (const Link& link : mag_.links(v)) {
        if (link.ends == kBidirected && v < link.node) add_around(v, link.node);
      }
    }
    std::sort(triples_.begin(), triples_.end());
    return std::move(triples_);
  }

 private:
  void add(ReducedTriple triple) {
    if (triples_.size() == kMostReducedSets) {
      fail(
          "the graph has more than {} reduced sets, which is the limit; the default method of "
          "`equivalent` does not list them",
          kMostReducedSets);
    }
    std::sort(triple.begin(), triple.end());
    triples_.push_back(triple);
  }

  void add_parent_pairs(Node v) {
    any_subset(mag_.parents(v), 2, [&](Nodes pair) {
      if (!mag_.adjacent(pair[0], pair[1])) add({v, pair[0], pair[1]});
      return false;
    });
  }

  /// The sets that hold the edge v <-> w in their head.
  void add_around(Node v, Node w) {
    const std::array pair{v, w};
    const auto& ancestors = ancestors_.from(mag_, pair, kToParents);
    const auto& district = district_.from(
        mag_, v, [&](const Link& link) { return kToSpouses(link) && ancestors_.has(link.node); });
    tried_.clear();
    tried_.add(v);
    tried_.add(w);
    const auto add_from_tail = [&](Node z) {
      if (tried_.add(z) && !(mag_.adjacent(v, z) && mag_.adjacent(w, z))) add({v, w, z});
    };
    for (const Node member : district) {
      add_from_tail(member);
      for (const Link& link : mag_.links(member)) {
        if (kToParents(link)) add_from_tail(link.node);
      }
    }
    for (const Node ancestor : ancestors) {
      for (const Link& link : mag_.links(ancestor)) {
        const Node z = link.node;
        if (!kToSpouses(link) || ancestors_.has(z) || !tried_.add(z)) continue;
        if (is_first_of_few_edges(v, w, z) && completes_head(v, w, z)) add({v, w, z});
      }
    }
  }

  /// Whether the three nodes have at most two edges, of which v, w is the lower.
  bool is_first_of_few_edges(Node v, Node w, Node z) const {
    if (mag_.adjacent(v, z)) return w < z && !mag_.adjacent(w, z);
    return v < z || !mag_.adjacent(w, z);
  }

  /// Whether {v, w, z} is a head, where z is no ancestor of the other two.
  bool completes_head(Node v, Node w, Node z) {
    bool descends = false;
    third_ancestors_.from(mag_, z, [&](const Link& link) {
      if (!kToParents(link)) return false;
      descends = descends || link.node == v || link.node == w;
      return !ancestors_.has(link.node);
    });
    if (descends) return false;
    bool joined = false;
    third_district_.from(mag_, z, [&](const Link& link) {
      if (!kToSpouses(link)) return false;
      joined = joined || district_.has(link.node);
      return !joined && (ancestors_.has(link.node) || third_ancestors_.has(link.node));
    });
    return joined;
  }

  const Graph& mag_;
  Reach ancestors_;        // of the edge's ends
  Reach district_;         // of the edge, among those
  Reach third_ancestors_;  // what a third node adds to them
  Reach third_district_;
  Marker tried_;
  std::vector<ReducedTriple> triples_;
};

}  // namespace

std::vector<NodeSet> reduced_sets(const Graph& mag) {
  std::vector<NodeSet> sets;
  for (const auto& [a, b, c] : ReducedTriples(mag).sorted()) sets.push_back({a, b, c});
  const auto triples = static_cast<std::ptrdiff_t>(sets.size());
  for (Node v = 0; v < mag.size(); ++v) {
    for (const Link& link : mag.links(v)) {
      if (v < link.node) sets.push_back({v, link.node});
    }
  }
  std::inplace_merge(sets.begin(), sets.begin() + triples, sets.end());
  return sets;
}

std::optional<NodeSet> differing_reduced_set(const Graph& g, const Graph& h) {
  if (const auto pair = differing_adjacency(g, h)) return to_set({pair->first, pair->second});
  const auto of_g = ReducedTriples(g).sorted();
  const auto of_h = ReducedTriples(h).sorted();
  const auto [in_g, in_h] = std::mismatch(of_g.begin(), of_g.end(), of_h.begin(), of_h.end());
  if (in_g == of_g.end() && in_h == of_h.end()) return std::nullopt;
  const bool only_in_g = in_h == of_h.end() || (in_g != of_g.end() && *in_g < *in_h);
  const ReducedTriple& triple = only_in_g ? *in_g : *in_h;
  return NodeSet(triple.begin(), triple.end());
}

}  // namespace sepset
