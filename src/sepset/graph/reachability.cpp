#include "sepset/graph/reachability.hpp"

#include <unordered_map>

namespace sepset {

Path without_loops(const Path& walk) {
  std::unordered_map<Node, std::size_t> last_exit;
  for (std::size_t i = 0; i < walk.size(); ++i) last_exit[walk[i].from] = i;
  Path path;
  for (std::size_t i = 0; i < walk.size(); ++i) {
    i = last_exit[walk[i].from];
    path.push_back(walk[i]);
  }
  return path;
}

void Reachability::reset(const Graph& graph) {
  for (const Step& step : std::span(steps_).first(count_)) states_[step.node] = kBlocked;
  for (const Node v : tagged_) states_[v] = kBlocked;
  count_ = 0;
  tagged_.clear();
  if (std::ssize(states_) < graph.size()) states_.resize(graph.size(), kBlocked);
  graph_ = &graph;
}

void Reachability::add_sources(Nodes nodes, State state) {
  if (count_ + nodes.size() > steps_.size()) steps_.resize(count_ + nodes.size());
  for (const Node v : nodes) {
    steps_[count_++] = {v, kNoStep, kLine, state};
    states_[v] |= state;
  }
}

NodeSet Reachability::reached(State bits) const {
  std::vector<Node> nodes;
  for (const Step& step : std::span(steps_).first(count_)) {
    if ((step.state & bits) != 0) nodes.push_back(step.node);
  }
  return to_set(std::move(nodes));
}

Path Reachability::walk() const {
  Path walk;
  for (Step step = steps_[count_ - 1]; step.before != kNoStep; step = steps_[step.before]) {
    walk.push_back({steps_[step.before].node, step.node, step.ends});
  }
  std::reverse(walk.begin(), walk.end());
  return walk;
}

}  // namespace sepset
