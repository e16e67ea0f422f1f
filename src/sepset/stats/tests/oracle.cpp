#include "sepset/stats/tests/oracle.hpp"

#include "sepset/graph/separation.hpp"

namespace sepset {

Oracle::Oracle(Graph graph, Nodes hidden, NodeSet selected)
    : graph_(std::move(graph)),
      selected_(std::move(selected)),
      observed_(subtract(all_nodes(graph_.size()), unite(hidden, selected_))),
      names_(graph_.names().of(observed_)) {}

void Oracle::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  constexpr double kImpossible = -1e6;  // finite, so that differences of evidence are numbers
  std::vector<Node> condition = selected_;
  for (const Node v : given) condition.push_back(observed_[v]);
  const std::vector<bool> connected = connected_to(graph_, observed_[x], condition);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    results[i] = {.log_p = connected[observed_[ys[i]]] ? kImpossible : 0, .testable = true};
  }
}

}  // namespace sepset
