#include "sepset/imsets/missing_sets.hpp"

#include <bit>

#include "sepset/base/error.hpp"
#include "sepset/imsets/heads.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

std::vector<NodeBits> maximal_missing_sets(const std::vector<int>& characteristic) {
  std::vector<int> missing_above(characteristic.size());
  std::ranges::transform(characteristic, missing_above.begin(), [](int in) { return 1 - in; });
  fold_subsets(missing_above, [](int& smaller, int larger) { smaller += larger; });
  std::vector<NodeBits> maximal;
  for (NodeBits set = 0; set < characteristic.size(); ++set) {
    if (characteristic[set] == 0 && missing_above[set] == 1) maximal.push_back(set);
  }
  return maximal;
}

/// For each set, the nodes that share a parametrizing subset of it with v.
std::vector<NodeBits> companions(const std::vector<int>& characteristic, Node v) {
  std::vector<NodeBits> table(characteristic.size());
  for (NodeBits set = 0; set < table.size(); ++set) {
    if (characteristic[set] == 1 && (set >> v & 1U) != 0) table[set] = set;
  }
  fold_subsets(table, [](NodeBits smaller, NodeBits& larger) { larger |= smaller; });
  return table;
}

}  // namespace

NodeBits to_bits(Nodes nodes) {
  NodeBits bits = 0;
  for (const Node v : nodes) bits |= NodeBits{1} << v;
  return bits;
}

NodeSet from_bits(NodeBits bits) {
  NodeSet nodes;
  for (; bits != 0; bits &= bits - 1) nodes.push_back(std::countr_zero(bits));
  return nodes;
}

std::vector<int> characteristic_imset(const Graph& graph) {
  if (graph.size() > kMostMissingSetNodes) {
    fail(
        "the graph has {} nodes, and its missing sets are listed for at most {}; ask for one "
        "independence for each non-adjacent pair instead",
        graph.size(), kMostMissingSetNodes);
  }
  std::vector<int> imset(std::size_t{1} << graph.size());
  imset[0] = 1;
  for_each_parametrizing_set(graph, kAnySize, [&](const NodeSet& set) { imset[to_bits(set)] = 1; });
  return imset;
}

std::vector<Statement> independences_from_sets(const Graph& graph) {
  const std::vector<int> characteristic = characteristic_imset(graph);
  const std::vector<NodeBits> maximal = maximal_missing_sets(characteristic);
  std::vector<Statement> statements;
  for (Node a = 0; a < graph.size(); ++a) {
    throw_if_cancelled();
    const std::vector<NodeBits> with_a = companions(characteristic, a);
    for (const NodeBits set : maximal) {
      if ((set >> a & 1U) == 0) continue;
      for (const Node b : from_bits(set & ~with_a[set])) {
        if (a < b) statements.push_back({a, b, without(without(from_bits(set), a), b)});
      }
    }
  }
  std::ranges::sort(statements);
  return statements;
}

}  // namespace sepset
