#include "sepset/graph/reachability.hpp"

namespace sepset {

void Reachability::reset(const Graph& graph) {
  for (const Step& step : steps_) states_[step.node] = kBlocked;
  steps_.clear();
  if (std::ssize(states_) < graph.size()) states_.resize(graph.size(), kBlocked);
  graph_ = &graph;
}

NodeSet Reachability::reached(State bits) const {
  std::vector<Node> nodes;
  for (const Step& step : steps_) {
    if ((step.state & bits) != 0) nodes.push_back(step.node);
  }
  return to_set(std::move(nodes));
}

Path Reachability::walk() const {
  Path walk;
  for (Step step = steps_.back(); step.before != kNoStep; step = steps_[step.before]) {
    walk.push_back({steps_[step.before].node, step.node, step.ends});
  }
  std::reverse(walk.begin(), walk.end());
  return walk;
}

}  // namespace sepset
