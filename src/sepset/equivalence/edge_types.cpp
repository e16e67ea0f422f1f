#include "sepset/equivalence/edge_types.hpp"

#include <set>

#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/member_search.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

using TypesByPair = std::map<Pair, std::vector<Ends>>;

class MemberRepair {
 public:
  MemberRepair(const Graph& member, GraphClass family, const Knowledge& knowledge,
               const TypesByPair& possible)
      : member_(member),
        family_(family),
        knowledge_(knowledge),
        possible_(possible),
        graph_(member),
        reach_(member.size()) {}

  /// Whether some member has this type at this pair, or nullopt if the work ran out.
  std::optional<bool> occurs(Pair pair, Ends type, std::size_t steps) {
    if (type == type_in(member_, pair) || witnessed_.contains({pair, type})) return true;
    steps_left_ = steps;
    fixed_ = {pair};
    if (try_type(pair, type)) return true;
    return is_exhausted() ? std::nullopt : std::optional(false);
  }

  /// A member in which every edge has a possible type.
  FilteredMember any_member(std::size_t steps) {
    for (const auto& [pair, types] : possible_) {
      if (types.empty()) return {};
      if (std::ranges::count(types, type_in(member_, pair)) == 0) unmet_.push_back(pair);
    }
    if (unmet_.empty()) return {member_};
    steps_left_ = steps;
    const bool found = repair();
    return {std::move(found_), found || !is_exhausted()};
  }

 private:
  // Edges of which at least one must change.
  using Conflict = std::vector<Pair>;

  static constexpr std::size_t kMostWork = 50'000'000;  // nodes and edges looked at

  static Ends type_in(const Graph& graph, Pair pair) {
    return graph.links(pair.first)[graph.position(pair.first, pair.second)].ends;
  }

  static Conflict conflict_on(const Path& path) {
    Conflict conflict;
    for (const Edge& edge : path) conflict.push_back(pair_of(edge.from, edge.to));
    return conflict;
  }

  bool is_exhausted() const { return steps_left_ == 0 || work_ > kMostWork; }

  std::size_t ways_out(const Conflict& conflict) const {
    std::size_t ways = 0;
    for (const Pair& pair : conflict)
      ways += fixed_.contains(pair) ? 0 : possible_.at(pair).size() - 1;
    return ways;
  }

  // Visits the conflicts of the edge a, b with the edges that meet it at a.
  template <class Visit>
  void for_each_conflict_at(Node a, Node b, Visit&& visit) {
    const Ends type = type_in(graph_, {a, b});
    work_ += 4 * graph_.links(a).size();
    for (const auto& [c, other] : graph_.links(a)) {
      if (c == b) continue;
      const bool triplex = is_triplex(type, other);
      const std::optional<Ends> third = graph_.ends(b, c);
      if (is_bad_meeting(type, other, family_) ||
          (!third && triplex != is_triplex(type_in(member_, {a, b}), type_in(member_, {a, c})))) {
        visit({pair_of(a, b), pair_of(a, c)});
      } else if (third && is_bad_triangle({type, *third, other.reversed()}, family_)) {
        visit({pair_of(a, b), pair_of(a, c), pair_of(b, c)});
      }
    }
  }

  // The one with the fewest ways out.
  std::optional<Conflict> local_conflict() {
    std::optional<Conflict> best;
    std::size_t fewest = SIZE_MAX;
    const auto consider = [&](Conflict conflict) {
      const std::size_t ways = ways_out(conflict);
      if (ways >= fewest) return;
      fewest = ways;
      best = std::move(conflict);
    };
    for (auto pair = changed_.rbegin(); pair != changed_.rend() && fewest > 1; ++pair) {
      for_each_conflict_at(pair->first, pair->second, consider);
      for_each_conflict_at(pair->second, pair->first, consider);
    }
    return best;
  }

  // Whatever a change to a chain graph breaks lies on routes that lead forwards from it.
  std::optional<Conflict> chain_conflict() {
    std::vector<Node> ends;
    for (const auto& [a, b] : changed_) ends.insert(ends.end(), {a, b});
    const NodeSet nodes = to_set(reach_.from(graph_, ends, std::not_fn(kToParents)));
    work_ += 8 * nodes.size();
    const std::optional<Violation> violation = find_violation(graph_.induced(nodes), family_);
    if (!violation) return std::nullopt;
    Conflict conflict;
    for (const Edge& edge : violation->path)
      conflict.push_back(pair_of(nodes[edge.from], nodes[edge.to]));
    // C3 shows two lines; the `<->` edge between them is as much to blame.
    if (violation->path.size() == 2) {
      const Node middle = nodes[violation->path[0].to];
      for (const Node v : graph_.spouses(middle)) conflict.push_back(pair_of(middle, v));
    }
    return conflict;
  }

  std::optional<Conflict> mag_conflict() {
    work_ += 3 * (graph_.size() + possible_.size());
    if (const auto violation = find_violation(graph_, GraphClass::ancestral))
      return conflict_on(violation->path);
    if (belongs_to(graph_, family_) && !differing_discriminating_path(graph_, member_))
      return std::nullopt;
    return conflict_on(graph_.edges());
  }

  std::optional<Conflict> find_conflict() {
    std::optional<Conflict> conflict = local_conflict();
    for (const Pair& pair : unmet_) {
      if (!conflict && type_in(graph_, pair) == type_in(member_, pair)) conflict = Conflict{pair};
    }
    if (!conflict) conflict = is_chain_class(family_) ? chain_conflict() : mag_conflict();
    if (conflict || knowledge_.empty()) return conflict;
    work_ += graph_.size() + possible_.size();
    const Path path = knowledge_.backward_path(graph_);
    return path.empty() ? std::nullopt : std::optional(conflict_on(path));
  }

  bool try_type(Pair pair, Ends type) {  // NOLINT(misc-no-recursion): the steps bound it
    if (is_exhausted()) return false;
    --steps_left_;
    graph_.set(pair.first, pair.second, type);
    changed_.push_back(pair);
    const bool found = repair();
    if (found) witnessed_.emplace(pair, type);
    changed_.pop_back();
    graph_.set(pair.first, pair.second, type_in(member_, pair));
    return found;
  }

  // Changes each free edge of a conflict in turn, while those before it stay as they are.
  bool repair() {  // NOLINT(misc-no-recursion)
    const std::optional<Conflict> conflict = find_conflict();
    if (!conflict) {
      if (!unmet_.empty()) found_ = graph_;
      return true;
    }
    Conflict held;
    for (const Pair& pair : *conflict) {
      if (is_exhausted()) break;
      if (!fixed_.insert(pair).second) continue;
      held.push_back(pair);
      for (const Ends type : possible_.at(pair)) {
        if (type != type_in(member_, pair) && try_type(pair, type)) return true;
      }
    }
    for (const Pair& pair : held) fixed_.erase(pair);
    return false;
  }

  const Graph& member_;
  GraphClass family_;
  const Knowledge& knowledge_;
  const TypesByPair& possible_;
  Graph graph_;
  Reach reach_;
  std::vector<Pair> changed_;
  std::set<Pair> fixed_;  // the changed edges, and those that may not change
  std::set<std::pair<Pair, Ends>> witnessed_;
  std::vector<Pair> unmet_;  // for `any_member`: the edges that must change
  std::optional<Graph> found_;
  std::size_t steps_left_ = 0;
  std::size_t work_ = 0;
};

TypesByPair types_by_marks(const Graph& member, GraphClass family, const TypeFilter& allows) {
  const MemberSearch marks(member, family, member.has_edge_type(kLine));
  TypesByPair types;
  for (const Edge& edge : member.edges()) {
    const Pair pair = pair_of(edge.from, edge.to);
    std::erase_if(types[pair] = marks.possible_types(pair.first, pair.second),
                  [&](Ends type) { return !allows(pair.first, pair.second, type); });
  }
  return types;
}

// Leaves these pairs the types that some member has.
void keep_occurring_types(const Graph& member, GraphClass family, const Knowledge& knowledge,
                          std::span<const Pair> pairs, TypesByPair& types) {
  MemberRepair repair(member, family, knowledge, types);
  std::vector<Pair> undetermined;
  // Easy types come first, so that hard ones cannot use up their share of the work.
  for (const std::size_t steps : {20, 200, 2000}) {
    undetermined.clear();
    for (const Pair& pair : pairs) {
      std::vector<Ends>& possible = types.at(pair);
      for (const Ends type : std::vector(possible)) {
        const std::optional<bool> occurs = repair.occurs(pair, type, steps);
        if (!occurs) undetermined.push_back(pair);
        if (occurs == false) std::erase(possible, type);
      }
    }
  }
  for (const Pair& pair : undetermined) types[pair].clear();
}

}  // namespace

TypesByPair types_across_class(const Graph& member, GraphClass family, const Knowledge& knowledge) {
  TypesByPair types = types_by_marks(
      member, family, [&](Node a, Node b, Ends type) { return knowledge.allows(a, b, type); });
  if (family == GraphClass::dag && knowledge.empty()) return types;
  std::vector<Pair> pairs;
  for (const auto& [pair, possible] : types) pairs.push_back(pair);
  keep_occurring_types(member, family, knowledge, pairs, types);
  return types;
}

TypesByPair types_of_pairs(const Graph& member, GraphClass family, std::span<const Pair> pairs,
                           const TypeFilter& allows) {
  TypesByPair types = types_by_marks(member, family, allows);
  keep_occurring_types(member, family, {}, pairs, types);
  TypesByPair asked;
  for (const Pair& pair : pairs) asked[pair] = types.at(pair);
  return asked;
}

FilteredMember member_passing(const Graph& member, GraphClass family, const TypeFilter& allows) {
  constexpr std::size_t kMostRepairSteps = 2000;
  const TypesByPair types = types_by_marks(member, family, allows);
  const Knowledge none;
  return MemberRepair(member, family, none, types).any_member(kMostRepairSteps);
}

TypesByPair types_across_class(const Model& model, GraphClass family) {
  if (const std::optional<Graph> member = one_member(model, family))
    return types_across_class(*member, family, {});
  TypesByPair types;
  for (const Edge& edge : model.graph.edges()) types[pair_of(edge.from, edge.to)] = {};
  return types;
}

}  // namespace sepset
