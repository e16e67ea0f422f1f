#include "sepset/graph/traversal.hpp"

namespace sepset {

NodeSet ancestors(const Graph& graph, Nodes nodes) {
  return to_set(Reach(graph.size()).from(graph, nodes, kToParents));
}

NodeSet anteriors(const Graph& graph, Nodes nodes) {
  return to_set(Reach(graph.size()).from(graph, nodes, kToAnteriors));
}

Path shortest_path(const Graph& graph, Node from, Node to, const LinkFilter& follow) {
  std::vector<Edge> arrival(graph.size(), Edge{kNoNode, kNoNode, kLine});
  std::vector<Node> queue{from};
  for (std::size_t i = 0; i < queue.size() && arrival[to].to == kNoNode; ++i) {
    for (const Link& link : graph.links(queue[i])) {
      if (link.node == from || arrival[link.node].to != kNoNode || !follow(link)) continue;
      arrival[link.node] = {queue[i], link.node, link.ends};
      queue.push_back(link.node);
    }
  }
  Path path;
  for (Node v = to; arrival[v].to != kNoNode; v = arrival[v].from) path.push_back(arrival[v]);
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Node> components(const Graph& graph, const LinkFilter& follow) {
  std::vector<Node> component(graph.size(), kNoNode);
  Reach reach(graph.size());
  Node count = 0;
  for (Node root = 0; root < graph.size(); ++root) {
    if (component[root] != kNoNode) continue;
    for (const Node v : reach.from(graph, root, follow)) component[v] = count;
    ++count;
  }
  return component;
}

std::vector<NodeSet> group_by(std::span<const Node> component) {
  std::vector<NodeSet> groups;
  for (Node v = 0; v < std::ssize(component); ++v) {
    if (component[v] >= std::ssize(groups)) groups.resize(component[v] + 1);
    groups[component[v]].push_back(v);
  }
  return groups;
}

std::vector<Node> strong_components(const Graph& graph,
                                    const std::function<bool(Node, std::size_t)>& is_arc) {
  struct Frame {
    Node node;
    Node low;
    std::size_t next_link;
  };
  std::vector<Node> component(graph.size(), kNoNode);
  std::vector<Node> index(graph.size(), kNoNode);
  std::vector<Node> open;
  std::vector<Frame> frames;
  Node visited = 0;
  Node count = 0;
  const auto enter = [&](Node v) {
    throw_if_cancelled();
    frames.push_back({v, visited, 0});
    index[v] = visited++;
    open.push_back(v);
  };
  for (Node root = 0; root < graph.size(); ++root) {
    if (index[root] == kNoNode) enter(root);
    while (!frames.empty()) {
      Frame& frame = frames.back();
      const auto links = graph.links(frame.node);
      if (const std::size_t i = frame.next_link++; i < links.size()) {
        if (!is_arc(frame.node, i)) continue;
        const Node w = links[i].node;
        if (index[w] == kNoNode) {
          enter(w);
        } else if (component[w] == kNoNode) {
          frame.low = std::min(frame.low, index[w]);
        }
        continue;
      }
      const Frame done = frame;
      frames.pop_back();
      if (done.low < index[done.node]) {
        frames.back().low = std::min(frames.back().low, done.low);
        continue;
      }
      for (; component[done.node] == kNoNode; open.pop_back()) component[open.back()] = count;
      ++count;
    }
  }
  for (Node& number : component) number = count - 1 - number;
  return component;
}

std::vector<Node> topological_ranks(const Graph& graph) {
  return strong_components(graph,
                           [&](Node v, std::size_t i) { return graph.links(v)[i].ends == kArrow; });
}

std::vector<Node> topological_order(const Graph& graph) {
  const std::vector<Node> rank = topological_ranks(graph);
  std::vector<Node> order = all_nodes(graph.size());
  std::stable_sort(order.begin(), order.end(), [&](Node a, Node b) { return rank[a] < rank[b]; });
  return order;
}

}  // namespace sepset
