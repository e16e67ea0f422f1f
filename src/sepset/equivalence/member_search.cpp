#include "sepset/equivalence/member_search.hpp"

#include "sepset/equivalence/equivalence.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {

bool is_bad_triangle(const std::array<Ends, 3>& sides, GraphClass family) {
  const auto count = [&](Ends ends) { return std::count(sides.begin(), sides.end(), ends); };
  const auto arrows = count(kArrow) + count(kBackArrow);
  const bool one_way = count(kArrow) == 0 || count(kBackArrow) == 0;
  if (family == GraphClass::mag) return one_way && arrows >= 2;
  return one_way && (arrows >= 1 || (count(kLine) == 2 && count(kBidirected) == 1));
}

MemberSearch::MemberSearch(const Graph& member, GraphClass family, bool selection)
    : member_(member),
      family_(family),
      types_(edge_types(family)),
      essential_(essential_of(member, family)) {
  if (family == GraphClass::mag && !selection) std::erase(types_, kLine);
  // Breadth first, so that each node is constrained by the ones before it.
  std::vector<bool> placed(member.size());
  Reach reach(member.size());
  for (Node root = 0; root < member.size(); ++root) {
    if (placed[root]) continue;
    for (const Node v : reach.from(member, root, kAnyLink)) {
      const std::size_t first = choices_.size();
      for (const Link& link : member.links(v)) {
        if (!placed[link.node]) continue;
        std::vector<Ends> types = possible_types(v, link.node);
        if (family == GraphClass::dag && types.size() == 1) continue;
        std::stable_partition(types.begin(), types.end(),
                              [&](Ends type) { return type == link.ends; });
        choices_.push_back({v, link.node, std::move(types), false});
      }
      if (family != GraphClass::dag && choices_.size() > first + 1)
        choices_.back().closes_cycles = true;
      placed[v] = true;
    }
  }
}

std::vector<Ends> MemberSearch::possible_types(Node a, Node b) const {
  const Ends shown = essential_.links(a)[essential_.position(a, b)].ends;
  const auto allows = [&](Ends marks, Ends type) {
    if (family_ == GraphClass::mag) return marks.near == Mark::circle || marks.near == type.near;
    return marks.near != Mark::head || type != kArrow;
  };
  std::vector<Ends> types;
  std::copy_if(types_.begin(), types_.end(), std::back_inserter(types), [&](Ends type) {
    return allows(shown, type) && allows(shown.reversed(), type.reversed());
  });
  return types;
}

// Whether the new edge a, b agrees with each edge that meets it at a.
bool MemberSearch::fits(const Graph& partial, Node a, Node b) const {
  const Ends type = partial.links(a)[partial.position(a, b)].ends;
  const TriplexVerdict in_member = triplexes_of(member_);
  for (const auto& [c, other] : partial.links(a)) {
    if (c == b) continue;
    if (is_bad_meeting(type, other, family_)) return false;
    if (const std::optional<Ends> third = partial.ends(b, c)) {
      if (is_bad_triangle({type, *third, other.reversed()}, family_)) return false;
    } else if (!member_.adjacent(b, c) && is_triplex(type, other) != in_member(b, a, c)) {
      return false;
    }
  }
  return true;
}

bool MemberSearch::is_member(const Graph& graph) const {
  if (family_ == GraphClass::dag) return true;
  return belongs_to(graph, family_) &&
         (family_ != GraphClass::mag || !differing_discriminating_path(graph, member_));
}

void MemberSearch::for_each_other(const std::function<bool(const Graph&)>& visit,
                                  WorkMeter& meter) const {
  if (choices_.empty()) return;
  // Induced subgraphs of a MAG are ancestral, and those of a chain graph are in its class.
  const GraphClass hereditary = family_ == GraphClass::mag ? GraphClass::ancestral : family_;
  const std::size_t whole = 4 * (member_.size() + member_.edge_count()) + 10;
  Graph graph = member_;
  std::vector<std::size_t> next(choices_.size(), 1);
  for (std::size_t depth = choices_.size() - 1;;) {
    const Choice& choice = choices_[depth];
    if (next[depth] == choice.types.size()) {
      graph.set(choice.node, choice.earlier, std::nullopt);
      next[depth] = 0;
      if (depth-- == 0) return;
      continue;
    }
    graph.set(choice.node, choice.earlier, choice.types[next[depth]++]);
    meter.spend(graph.links(choice.node).size() + graph.links(choice.earlier).size());
    if (!fits(graph, choice.node, choice.earlier) || !fits(graph, choice.earlier, choice.node))
      continue;
    const bool complete = depth + 1 == choices_.size();
    if (complete || choice.closes_cycles) meter.spend(whole);
    if (complete) {
      if (is_member(graph) && !visit(graph)) return;
    } else if (!choice.closes_cycles || belongs_to(graph, hereditary)) {
      ++depth;
    }
  }
}

}  // namespace sepset
