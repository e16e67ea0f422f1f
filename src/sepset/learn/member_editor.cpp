#include "sepset/learn/member_editor.hpp"

#include <set>

namespace sepset {

MemberEditor::MemberEditor(Graph member, GraphClass family)
    : graph_(std::move(member)),
      family_(family),
      component_(graph_.size()),
      below_(graph_.size()) {}

bool MemberEditor::apply(std::span<const Change> changes) {
  const std::size_t start = now();
  for (const auto& [a, b, ends] : changes) {
    history_.push_back({a, b, graph_.ends(a, b)});
    graph_.set(a, b, ends);
  }
  const auto breaks_lines = [&](const Change& change) {
    return family_ == GraphClass::mamp &&
           (breaks_line_constraints(change.a) || breaks_line_constraints(change.b));
  };
  const auto closes_cycle = [&](const Change& change) {
    return change.ends && on_cycle(change.ends == kBackArrow ? change.a : change.b);
  };
  if (std::none_of(changes.begin(), changes.end(), breaks_lines) &&
      std::none_of(changes.begin(), changes.end(), closes_cycle)) {
    return true;
  }
  undo_to(start);
  return false;
}

// C1: whether an arrow out of v's chain component leads back into it.
bool MemberEditor::on_cycle(Node v) {
  children_.clear();
  for (const Node u : component_.from(graph_, v, kSideways)) {
    for (const Link& link : graph_.links(u)) {
      if (kToChildren(link)) children_.push_back(link.node);
    }
  }
  below_.from(graph_, children_, [](const Link& link) { return !kToParents(link); });
  return below_.has(v);
}

// C2 and C3, within v's component of -- edges.
bool MemberEditor::breaks_line_constraints(Node v) {
  const std::vector<Node>& lined = component_.from(graph_, v, kToNeighbours);
  if (lined.size() < 3) return false;
  for (const Node u : lined) {
    const auto links = graph_.links(u);
    bool has_spouse = false;
    for (const Link& link : links) {
      if (!kToSpouses(link)) continue;
      if (component_.has(link.node)) return true;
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
  for (; now() > point; history_.pop_back()) {
    graph_.set(history_.back().a, history_.back().b, history_.back().ends);
  }
}

std::vector<Change> MemberEditor::changes_since(std::size_t point) const {
  std::set<Pair> seen;
  std::vector<Change> changes;
  for (const auto& [a, b, before] : std::span(history_).subspan(point)) {
    if (seen.insert(pair_of(a, b)).second && graph_.ends(a, b) != before) {
      changes.push_back({a, b, graph_.ends(a, b)});
    }
  }
  return changes;
}

}  // namespace sepset
