#include "sepset/equivalence/possible_types.hpp"

#include "sepset/equivalence/member_search.hpp"

namespace sepset {

// Given the types of a second edge at a node, those of the first that fit some, and that miss some.
struct PossibleTypes::Tables {
  static constexpr Types kSets = 16;
  using BySet = std::array<Types, kSets>;

  std::array<BySet, 3> fitting{};  // by their meeting
  std::array<BySet, 3> clashing{};
  std::array<BySet, kSets> closing{};  // by the types of the edge from the first's end to the other

  explicit Tables(GraphClass family) {
    for (const Ends first : kTypeOfBit) {
      for (const Ends second : kTypeOfBit) {
        const auto enter = [&](BySet& table) {
          for (Types set = 0; set < kSets; ++set)
            table[set] |= (set & bit_of(second)) != 0 ? bit_of(first) : 0;
        };
        const bool is_legal = !is_bad_meeting(first, second, family);
        const Meeting unshielded = is_triplex(first, second) ? triplex : no_triplex;
        for (const Meeting way : {no_triplex, triplex, shielded})
          enter(is_legal && (way == shielded || way == unshielded) ? fitting[way] : clashing[way]);
        for (Types thirds = 0; is_legal && thirds < kSets; ++thirds) {
          for (const Ends third : kTypeOfBit) {
            if ((thirds & bit_of(third)) != 0 &&
                !is_bad_triangle({first, third, second.reversed()}, family)) {
              enter(closing[thirds]);
            }
          }
        }
      }
    }
  }

  static const Tables& of(GraphClass family) {
    static const Tables of_mags(GraphClass::mag);
    static const Tables of_chain_graphs(GraphClass::mamp);
    return family == GraphClass::mag ? of_mags : of_chain_graphs;
  }
};

PossibleTypes::PossibleTypes(const Graph& member, GraphClass family, WorkMeter& meter)
    : member_(member), family_(family), meter_(meter), tables_(Tables::of(family)) {
  for (Node v = 0; v < member.size(); ++v) {
    first_.push_back(edges_.size());
    for (const auto& [w, ends] : member.links(v)) {
      edges_.push_back(w < v ? edge_at(w, member.position(w, v)) : edge_count());
      if (w < v) continue;
      pairs_.emplace_back(v, w);
      types_.push_back(bit_of(ends));
    }
  }
}

PossibleTypes::Meeting PossibleTypes::meeting(Node v, std::size_t i, std::size_t j) const {
  const auto links = member_.links(v);
  if (member_.adjacent(links[i].node, links[j].node)) return shielded;
  return is_triplex(links[i].ends, links[j].ends) ? triplex : no_triplex;
}

bool PossibleTypes::may_clash(Node v, std::size_t i, std::size_t j) const {
  return (tables_.clashing[meeting(v, i, j)][at(v, j)] & at(v, i)) != 0;
}

// Whether two edges to nodes that are not adjacent are `--`, but for the ignored types.
bool PossibleTypes::has_unjoined_lines(Node v, Types ignored) const {
  const auto is_line = [&](std::size_t i) { return (at(v, i) & ~ignored) == bit_of(kLine); };
  for (std::size_t i = 0; i < member_.links(v).size(); ++i) {
    if (!is_line(i)) continue;
    meter_.spend(3 * i);
    for (std::size_t j = 0; j < i; ++j) {
      if (is_line(j) && meeting(v, i, j) == no_triplex) return true;
    }
  }
  return false;
}

bool PossibleTypes::may_break_c3(Node v) const {
  if (family_ != GraphClass::mamp || member_.links(v).size() < 3) return false;
  for (std::size_t i = 0; i < member_.links(v).size(); ++i) {
    if ((at(v, i) & bit_of(kBidirected)) != 0) return has_unjoined_lines(v, ~bit_of(kLine));
  }
  return false;
}

// The types of the i-th link of v that fit each other edge at v, and the triangles that it is in.
Types PossibleTypes::supported(Node v, std::size_t i, bool has_spouse) const {
  const auto links = member_.links(v);
  const Node a = links[i].node;
  Types left = at(v, i);
  for (std::size_t j = 0; j < links.size(); ++j) {
    if (j == i) continue;
    const Types others = at(v, j);
    const std::size_t k = member_.position(a, links[j].node);
    if (k < member_.links(a).size() && member_.links(a)[k].node == links[j].node) {
      left &= tables_.closing[at(a, k)][others];
    } else {
      left &=
          tables_.fitting[is_triplex(links[i].ends, links[j].ends) ? triplex : no_triplex][others];
      if (has_spouse && others == bit_of(kLine)) left &= ~bit_of(kLine);  // C3
    }
  }
  return left;
}

bool PossibleTypes::narrow(std::vector<Node> pending) {
  while (!pending.empty()) {
    const Node v = pending.back();
    pending.pop_back();
    const auto links = member_.links(v);
    meter_.spend(4 * links.size() * links.size());
    bool has_spouse = false;
    for (std::size_t i = 0; i < links.size(); ++i) has_spouse |= at(v, i) == bit_of(kBidirected);
    const bool bars_spouses = family_ == GraphClass::mamp && has_unjoined_lines(v, 0);
    const std::size_t waiting = pending.size();
    for (std::size_t i = 0; i < links.size(); ++i) {
      Types left = supported(v, i, has_spouse);
      if (bars_spouses) left &= ~bit_of(kBidirected);
      if (left == 0) return false;
      if (left == at(v, i)) continue;
      set(edge_at(v, i), v < links[i].node ? left : reversed(left));
      if (pending.size() == waiting) pending.push_back(v);
      pending.push_back(links[i].node);
    }
  }
  return true;
}

}  // namespace sepset
