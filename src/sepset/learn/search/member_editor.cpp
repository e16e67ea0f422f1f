#include "sepset/learn/search/member_editor.hpp"

#include <set>

#include "sepset/graph/inducing_paths.hpp"

namespace sepset {

MemberEditor::MemberEditor(Graph member, GraphClass family, const Knowledge& knowledge)
    : graph_(std::move(member)),
      family_(family),
      knowledge_(knowledge),
      near_(graph_.size()),
      below_(graph_.size()),
      inside_(graph_.size()) {
  if (is_chain_class(family)) order_.emplace(graph_);
}

void MemberEditor::set(const Change& change) {
  graph_.set(change.a, change.b, change.ends);
  if (order_ && change.ends) order_->note(change.a, change.b, *change.ends);
}

bool MemberEditor::apply(std::span<const Change> changes) {
  if (!allows(changes)) return false;
  apply_allowed(changes);
  return true;
}

bool MemberEditor::allows(std::span<const Change> changes) const {
  return std::ranges::all_of(changes, [&](const Change& change) {
    return knowledge_.allows(change.a, change.b, change.ends);
  });
}

void MemberEditor::apply_allowed(std::span<const Change> changes) {
  for (const auto& [a, b, ends] : changes) {
    history_.push_back({a, b, graph_.ends(a, b)});
    set({a, b, ends});
  }
}

bool MemberEditor::is_sound_near(std::span<const Change> changes) {
  return std::none_of(changes.begin(), changes.end(),
                      [&](const Change& change) { return breaks_nearby(change); });
}

bool MemberEditor::is_sound_beyond(std::span<const Change> changes) {
  if (order_ && order_->has_cycle(graph_)) return false;
  for (auto [a, b, ends] : changes) {
    if (ends == kBackArrow) std::swap(a, b);
    if (!ends) continue;
    if (ends->near != ends->far && !knowledge_.untiered().empty() && leads_back_in_time(a, b))
      return false;
  }
  return is_chain_class(family_) || !any_inducing_pair(graph_, [](Node, Node) { return true; });
}

bool MemberEditor::breaks_nearby(const Change& change) {
  const auto [a, b, ends] = change;
  if (family_ == GraphClass::mag) {
    return ends &&
           (ends == kBidirected ? is_ancestor(a, b) || is_ancestor(b, a)
                                : (ends == kArrow ? breaks_ancestry(a, b) : breaks_ancestry(b, a)));
  }
  return family_ == GraphClass::mamp && (breaks_line_constraints(a) || breaks_line_constraints(b));
}

bool MemberEditor::is_ancestor(Node a, Node b) {
  near_.from(graph_, b, kToParents);
  return near_.has(a);
}

// Whether the arrow a -> b closes a directed cycle, or makes a node an ancestor of its spouse.
bool MemberEditor::breaks_ancestry(Node a, Node b) {
  near_.from(graph_, a, kToParents);
  for (const Node v : below_.from(graph_, b, kToChildren)) {
    if (near_.has(v)) return true;
    for (const Link& link : graph_.links(v)) {
      if (kToSpouses(link) && near_.has(link.node)) return true;
    }
  }
  return false;
}

bool MemberEditor::leads_back_in_time(Node a, Node b) {
  int latest = Knowledge::kNoTier;
  for (const Node v : near_.from(graph_, a, kToParents))
    latest = std::max(latest, knowledge_.tier(v));
  const std::vector<Node>& below = below_.from(graph_, b, kToChildren);
  return std::any_of(below.begin(), below.end(), [&](Node v) {
    return knowledge_.tier(v) != Knowledge::kNoTier && knowledge_.tier(v) < latest;
  });
}

// C1 to C3, within the component.
bool MemberEditor::admits_component(Nodes component) {
  if (family_ == GraphClass::mag) return true;
  inside_.clear();
  for (const Node v : component) inside_.add(v);
  bool has_inner_arrow = false;
  thread_local std::vector<Node> mixed;
  mixed.clear();
  for (const Node v : component) {
    bool has_line = false;
    bool has_spouse = false;
    for (const Link& link : graph_.links(v)) {
      has_inner_arrow |= kToParents(link) & inside_.has(link.node);
      has_line |= kToNeighbours(link);
      has_spouse |= kToSpouses(link);
    }
    if (has_line && has_spouse) mixed.push_back(v);
  }
  return !has_inner_arrow &&
         std::ranges::none_of(mixed, [&](Node v) { return breaks_line_constraints(v); });
}

// C2 and C3, within v's component of -- edges.
bool MemberEditor::breaks_line_constraints(Node v) {
  const auto own = graph_.links(v);
  if (std::none_of(own.begin(), own.end(), kToNeighbours)) return false;
  const std::vector<Node>& lined = near_.from(graph_, v, kToNeighbours);
  if (lined.size() < 3) return false;
  for (const Node u : lined) {
    const auto links = graph_.links(u);
    bool has_spouse = false;
    for (const Link& link : links) {
      if (!kToSpouses(link)) continue;
      if (near_.has(link.node)) return true;
      has_spouse = true;
    }
    for (std::size_t i = 0; has_spouse && i < links.size(); ++i) {
      for (std::size_t j = 0; j < i && kToNeighbours(links[i]); ++j) {
        if (kToNeighbours(links[j]) && graph_.ends(links[i].node, links[j].node) != kLine)
          return true;
      }
    }
  }
  return false;
}

void MemberEditor::undo_to(std::size_t point) {
  for (; now() > point; history_.pop_back()) set(history_.back());
}

std::vector<Change> MemberEditor::changes_since(std::size_t point) const {
  std::set<Pair> seen;
  std::vector<Change> changes;
  for (const auto& [a, b, before] : history_since(point)) {
    if (seen.insert(pair_of(a, b)).second && graph_.ends(a, b) != before) {
      changes.push_back({a, b, graph_.ends(a, b)});
    }
  }
  return changes;
}

}  // namespace sepset
