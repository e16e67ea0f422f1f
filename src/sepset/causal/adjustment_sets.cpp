#include "sepset/causal/adjustment_sets.hpp"

#include <cmath>
#include <set>
#include <unordered_map>

#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

NodeSet ends_with(const Adjustment& adjustment, Nodes given) {
  return unite(unite(adjustment.query().exposures, adjustment.query().outcomes), given);
}

// Whether only open paths can stand in the way of a set.
bool may_have_sets(const Adjustment& adjustment) {
  return adjustment.is_amenable() && std::ranges::all_of(adjustment.required(), [&](Node v) {
           return adjustment.is_allowed(v);
         });
}

// The moral graph of the ancestors, less the given nodes. Two nodes are neighbours in it if both
// are in one family, which is a district with its parents.
class MoralCuts {
 public:
  MoralCuts(const Adjustment& adjustment, Nodes given, Nodes excluded = {})
      : query_(adjustment.query()),
        kinds_(adjustment.graph().names().size(), Vertex::absent),
        first_(kinds_.size()),
        seen_(kinds_.size()),
        seen_families_(kinds_.size()),
        walls_(kinds_.size()) {
    const Graph& graph = adjustment.graph().member();
    Reach ancestors(graph.size());
    const std::vector<Node>& nodes =
        ancestors.from(graph, ends_with(adjustment, given), kToParents);
    for (const Node v : nodes) kinds_[v] = adjustment.is_allowed(v) ? Vertex::free : Vertex::fixed;
    for (const Node v : excluded) kinds_[v] = Vertex::fixed;
    for (const Node v : query_.exposures) kinds_[v] = Vertex::exposure;
    for (const Node v : query_.outcomes) kinds_[v] = Vertex::outcome;
    for (const Node v : given) kinds_[v] = Vertex::absent;

    std::vector<Node> district;
    for (const Node start : nodes) {
      if (!seen_.add(start)) continue;
      district.assign(1, start);
      for (std::size_t i = 0; i < district.size(); ++i) {
        const Node v = district[i];
        if (ancestors.has(v)) add_to_family(v);
        for (const Link& link : graph.links(v)) {
          if (kToParents(link) && ancestors.has(v) && !adjustment.is_cut(v, link))
            add_to_family(link.node);
          const bool joins = kToNeighbours(link) ||
                             (kToSpouses(link) && ancestors.has(v) && ancestors.has(link.node));
          if (joins && seen_.add(link.node)) district.push_back(link.node);
        }
      }
      family_starts_.push_back(places_.size());
    }
  }

  // The free nodes next to Y, if they cut it from X.
  std::optional<NodeSet> nearest_to_outcomes() { return border(query_.outcomes, Vertex::exposure); }

  // Each cut is visited, and then moved past each of its nodes in turn while the earlier ones stay.
  void for_each_minimal(const SetVisit& visit) {
    struct Cut {
      NodeSet nodes;
      NodeSet staying;
      std::size_t next = 0;
    };
    const std::optional<NodeSet> first = border(query_.exposures, Vertex::outcome);
    if (!first) return;
    walls_.clear();
    for (const Node v : *first) walls_.add(v);
    reach_walls();
    std::vector<Cut> cuts{{to_set(stopped_), {}}};
    if (!visit(cuts.back().nodes)) return;
    while (!cuts.empty()) {
      Cut& cut = cuts.back();
      if (cut.next == cut.nodes.size()) {
        cuts.pop_back();
        continue;
      }
      const Node v = cut.nodes[cut.next++];
      if (contains(cut.staying, v)) continue;
      const bool keeps_those_that_stay =
          move_past(cut.nodes, v) &&
          std::ranges::all_of(cut.staying, [this](Node w) { return seen_.has(w); });
      Cut moved;
      if (keeps_those_that_stay) moved = {to_set(stopped_), cut.staying};
      cut.staying.insert(std::ranges::lower_bound(cut.staying, v), v);
      if (!keeps_those_that_stay) continue;
      if (!visit(moved.nodes)) return;
      cuts.push_back(std::move(moved));
    }
  }

 private:
  enum class Vertex : std::uint8_t { absent, free, fixed, exposure, outcome };

  // A node's place in a family. Each node's places are linked, by their position plus one.
  struct Place {
    Node node;
    Node family;
    std::size_t next;
  };

  void add_to_family(Node v) {
    if (kinds_[v] == Vertex::absent) return;
    places_.push_back({v, static_cast<Node>(family_starts_.size() - 1), first_[v]});
    first_[v] = places_.size();
  }

  // Leaves in `stopped_` the nodes at which it stops. Returns false if it meets one of the kind
  // `barred`.
  template <class Stops>
  bool search(Nodes sources, Vertex barred, Stops&& stops) {
    throw_if_cancelled();
    seen_.clear();
    seen_families_.clear();
    queue_.assign(sources.begin(), sources.end());
    for (const Node v : sources) seen_.add(v);
    stopped_.clear();
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      for (std::size_t at = first_[queue_[i]]; at != 0; at = places_[at - 1].next) {
        const Node family = places_[at - 1].family;
        if (!seen_families_.add(family)) continue;
        for (std::size_t k = family_starts_[family]; k < family_starts_[family + 1]; ++k) {
          const Node v = places_[k].node;
          if (kinds_[v] == barred) return false;
          if (seen_.add(v)) (stops(v) ? stopped_ : queue_).push_back(v);
        }
      }
    }
    return true;
  }

  std::optional<NodeSet> border(Nodes sources, Vertex barred) {
    if (!search(sources, barred, [this](Node v) { return kinds_[v] == Vertex::free; }))
      return std::nullopt;
    return to_set(stopped_);
  }

  // Leaves in `stopped_` the walls that Y reaches.
  void reach_walls() {
    search(query_.outcomes, Vertex::absent, [this](Node v) { return walls_.has(v); });
  }

  // The same for the cut with v replaced by its neighbours. Returns false if v is next to Y.
  bool move_past(Nodes cut, Node v) {
    constexpr std::size_t kLargestKeptBorder = 64;
    auto known = borders_.find(v);
    if (known == borders_.end())
      known = borders_.emplace(v, border(Nodes(&v, 1), Vertex::outcome)).first;
    const std::optional<NodeSet>& beyond = known->second;
    if (!beyond) return false;
    walls_.clear();
    for (const Node w : *beyond) walls_.add(w);
    for (const Node w : cut) {
      if (w != v) walls_.add(w);
    }
    if (beyond->size() > kLargestKeptBorder) borders_.erase(known);
    reach_walls();
    return true;
  }

  const AdjustmentQuery& query_;
  std::vector<Vertex> kinds_;
  std::vector<std::size_t> first_;
  std::vector<Place> places_;
  std::vector<std::size_t> family_starts_{0};
  Marker seen_;
  Marker seen_families_;
  Marker walls_;
  std::vector<Node> queue_;
  std::vector<Node> stopped_;
  std::unordered_map<Node, std::optional<NodeSet>> borders_;  // of single nodes
};

// The nodes that a listed set may have or lack, if the moral graph may miss sets.
std::optional<NodeSet> choices_among_lines(const Adjustment& adjustment, bool only_minimal) {
  const Graph& graph = adjustment.graph().member();
  if (!traits_of(adjustment.graph().family()).has_lines) return std::nullopt;
  const NodeSet nodes = only_minimal
                            ? anteriors(graph, ends_with(adjustment, adjustment.required()))
                            : all_nodes(graph.size());
  const auto has_line = [&](Node v) { return std::ranges::any_of(graph.links(v), kToNeighbours); };
  if (std::ranges::none_of(nodes, has_line)) return std::nullopt;
  return subtract(intersect(nodes, adjustment.allowed()), adjustment.required());
}

bool can_try_each(const Adjustment& adjustment, Nodes choices) {
  const Graph& graph = adjustment.graph().member();
  return std::exp2(choices.size()) * static_cast<double>(graph.size() + graph.edge_count()) <=
         kMostAdjustmentWork;
}

void try_each_subset(const Adjustment& adjustment, Nodes choices, bool only_minimal,
                     const SetVisit& visit) {
  std::vector<NodeSet> minimal;
  const auto ends_list = [&](const NodeSet& chosen) {
    const auto is_within = [&](const NodeSet& set) { return std::ranges::includes(chosen, set); };
    if (std::ranges::any_of(minimal, is_within)) return false;
    const NodeSet set = unite(chosen, adjustment.required());
    if (!adjustment.is_valid(set)) return false;
    if (only_minimal) minimal.push_back(chosen);
    return !visit(set);
  };
  for (std::size_t size = 0; size <= choices.size(); ++size) {
    if (any_subset(choices, size, ends_list)) return;
  }
}

// Drops nodes while the set stays valid.
NodeSet shrunk_set(const Adjustment& adjustment, NodeSet set) {
  for (std::size_t before = SIZE_MAX; set.size() < before;) {
    before = set.size();
    for (const Node v : subtract(set, adjustment.required())) {
      if (NodeSet smaller = without(set, v); adjustment.is_valid(smaller)) set = std::move(smaller);
    }
  }
  return set;
}

// Whether the set is just the other parents of Y and of the nodes on causal paths, none of which
// has an error that depends on another.
bool is_parents_of_causal_nodes(const Adjustment& adjustment, const NodeSet& set) {
  const Graph& graph = adjustment.graph().member();
  const AdjustmentQuery& query = adjustment.query();
  const NodeSet causal =
      unite(query.outcomes, intersect(adjustment.forbidden(), ancestors(graph, query.outcomes)));
  std::vector<Node> parents;
  for (const Node v : causal) {
    for (const Link& link : graph.links(v)) {
      if (kSideways(link)) return false;
      if (kToParents(link)) parents.push_back(link.node);
    }
  }
  return subtract(to_set(parents), unite(causal, query.exposures)) == set;
}

}  // namespace

std::optional<OptimalSet> optimal_set(const Adjustment& adjustment) {
  if (!may_have_sets(adjustment)) return std::nullopt;
  if (const auto cut = MoralCuts(adjustment, adjustment.required()).nearest_to_outcomes()) {
    NodeSet set = unite(*cut, adjustment.required());
    const bool is_proven =
        adjustment.may_have_effect() && is_parents_of_causal_nodes(adjustment, set);
    return OptimalSet{std::move(set), is_proven};
  }
  std::optional<OptimalSet> found;
  for_each_minimal_set(adjustment, [&](const NodeSet& set) {
    found = {set};
    return false;
  });
  return found;
}

AdjustmentFault why_no_set(const Adjustment& adjustment) {
  const NodeSet near =
      ancestors(adjustment.graph().member(), ends_with(adjustment, adjustment.required()));
  const auto fault =
      adjustment.check(unite(intersect(near, adjustment.allowed()), adjustment.required()));
  if (!fault) fail("there is a valid adjustment set");
  return *fault;
}

void for_each_minimal_set(const Adjustment& adjustment, const SetVisit& visit) {
  if (!may_have_sets(adjustment)) return;
  const NodeSet& required = adjustment.required();
  const std::optional<NodeSet> choices = choices_among_lines(adjustment, true);
  if (choices && can_try_each(adjustment, *choices)) {
    try_each_subset(adjustment, *choices, true, visit);
    return;
  }
  std::set<NodeSet> listed;
  const auto visit_shrunk = [&](const NodeSet& valid) {
    const auto [set, is_new] = listed.insert(shrunk_set(adjustment, valid));
    return !is_new || visit(*set);
  };
  MoralCuts(adjustment, required).for_each_minimal([&](const NodeSet& cut) {
    return choices ? visit_shrunk(unite(cut, required)) : visit(unite(cut, required));
  });
  if (!choices || !listed.empty()) return;
  const NodeSet near = ancestors(adjustment.graph().member(), ends_with(adjustment, required));
  const NodeSet set = unite(intersect(near, adjustment.allowed()), required);
  if (adjustment.is_valid(set)) visit_shrunk(set);
}

// After a set come those that agree with it on the first choices and differ at the next one.
void for_each_valid_set(const Adjustment& adjustment, const SetVisit& visit) {
  if (!may_have_sets(adjustment)) return;
  const NodeSet& required = adjustment.required();
  const NodeSet choices = subtract(adjustment.allowed(), required);
  if (choices_among_lines(adjustment, false) && can_try_each(adjustment, choices)) {
    try_each_subset(adjustment, choices, false, visit);
    return;
  }
  struct Found {
    NodeSet set;
    std::size_t settled;  // the choices before this are fixed
    std::size_t next;     // those from here on have been changed
  };
  std::vector<Found> found;
  const auto complete = [&](const NodeSet& chosen, std::size_t settled) {
    const NodeSet given = unite(chosen, required);
    const auto cut =
        MoralCuts(adjustment, given, Nodes(choices).first(settled)).nearest_to_outcomes();
    if (cut) found.push_back({unite(*cut, given), settled, choices.size()});
    return !cut || visit(found.back().set);
  };
  if (!complete({}, 0)) return;
  if (found.empty()) for_each_minimal_set(adjustment, visit);
  while (!found.empty()) {
    Found& last = found.back();
    if (last.next == last.settled) {
      found.pop_back();
      continue;
    }
    const std::size_t i = --last.next;
    NodeSet chosen = intersect(last.set, Nodes(choices).first(i));
    if (!contains(last.set, choices[i])) chosen.push_back(choices[i]);
    if (!complete(chosen, i + 1)) return;
  }
}

bool lists_every_set(const Adjustment& adjustment, bool only_minimal) {
  if (!may_have_sets(adjustment)) return true;
  const std::optional<NodeSet> choices = choices_among_lines(adjustment, only_minimal);
  return !choices || can_try_each(adjustment, *choices);
}

}  // namespace sepset
