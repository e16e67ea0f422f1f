#include "sepset/imsets/heads.hpp"

#include "sepset/graph/traversal.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

/// Visits once each set that can be grown from a single node. `next_nodes(set, is_free)` gives the
/// free nodes that may join a set. A node is free unless it is in the set, or all sets with it have
/// been seen on this branch.
template <class Visit, class NextNodes>
void grow_sets(Node count, Visit&& visit, NextNodes&& next_nodes) {
  // A level holds at most about twice the nodes that it has tried, and asks again for the rest.
  // Otherwise each of many levels could hold all the nodes around a hub.
  constexpr std::size_t kLeastHeld = 32;
  struct Level {
    std::vector<Node> candidates;
    std::size_t tried = 0;
    bool has_more = true;
  };
  std::vector<bool> is_free(count, true);
  std::vector<Level> levels = {{all_nodes(count), 0, false}};
  NodeSet set;
  while (!levels.empty()) {
    throw_if_cancelled();
    auto& [candidates, tried, has_more] = levels.back();
    if (tried > 0) std::erase(set, candidates[tried - 1]);
    if (tried == candidates.size() && has_more) {
      const NodeSet more = next_nodes(set, is_free);
      const std::size_t held = std::min(more.size(), std::max(tried, kLeastHeld));
      std::copy_n(more.begin(), held, std::back_inserter(candidates));
      has_more = held < more.size();
    }
    if (tried == candidates.size()) {
      for (const Node v : candidates) is_free[v] = true;
      levels.pop_back();
      continue;
    }
    const Node v = candidates[tried++];
    is_free[v] = false;
    set = with(std::move(set), v);
    visit(set);
    levels.emplace_back();
  }
}

/// For nodes of which none is an ancestor of another: the first one's district in their ancestors.
class HeadDistrict {
 public:
  explicit HeadDistrict(const Graph& graph)
      : graph_(graph),
        whole_district_(components(graph, kToSpouses)),
        ancestors_(graph.size()),
        district_(graph.size()),
        descendants_(graph.size()),
        is_linked_(graph.size()) {}

  void find(const NodeSet& nodes) {
    if (nodes == nodes_) return;
    nodes_ = nodes;
    members_ = {nodes[0]};
    if (nodes.size() == 1 && graph_.spouses(nodes[0]).empty()) return;
    ancestors_.from(graph_, nodes, kToParents);
    members_ = to_set(district_.from(graph_, nodes[0], [&](const Link& link) {
      return kToSpouses(link) && ancestors_.has(link.node);
    }));
  }

  bool is_head() const { return std::ranges::includes(members_, nodes_); }

  NodeSet tail() { return subtract(unite(members_, linked(kBackArrow)), nodes_); }

  /// The free nodes of which any larger head must hold one.
  NodeSet extensions(const std::vector<bool>& is_free) {
    NodeSet spouses = subtract(linked(kBidirected), members_);
    if (spouses.empty()) return {};
    NodeSet found = descendants_.from(graph_, spouses, kToChildren);
    std::erase_if(found, [&](Node v) {
      return !is_free[v] || whole_district_[v] != whole_district_[nodes_[0]];
    });
    if (found.empty()) return {};
    descendants_.from(graph_, nodes_, kToChildren);
    std::erase_if(found, [&](Node v) { return descendants_.has(v); });
    return to_set(std::move(found));
  }

 private:
  NodeSet linked(Ends ends) {
    is_linked_.clear();
    std::vector<Node> found;
    for (const Node member : members_) {
      for (const Link& link : graph_.links(member)) {
        if (link.ends == ends && is_linked_.add(link.node)) found.push_back(link.node);
      }
    }
    return to_set(std::move(found));
  }

  const Graph& graph_;
  std::vector<Node> whole_district_;
  Reach ancestors_;
  Reach district_;
  Reach descendants_;
  Marker is_linked_;
  NodeSet nodes_;
  NodeSet members_;
};

/// The cliques of two or more nodes that `--` edges form.
void for_each_line_clique(const Graph& graph, std::size_t max_size,
                          const std::function<void(const NodeSet&)>& visit) {
  const auto visit_clique = [&](const NodeSet& clique) {
    if (clique.size() > 1) visit(clique);
  };
  grow_sets(
      graph.size(), visit_clique, [&](const NodeSet& clique, const std::vector<bool>& is_free) {
        if (clique.size() >= max_size) return NodeSet{};
        NodeSet common = graph.neighbours(
            std::ranges::min(clique, {}, [&](Node v) { return graph.links(v).size(); }));
        std::erase_if(common, [&](Node v) {
          return !is_free[v] ||
                 std::ranges::any_of(clique, [&](Node u) { return graph.ends(u, v) != kLine; });
        });
        return common;
      });
}

}  // namespace

void for_each_head(const Graph& graph, std::size_t max_size,
                   const std::function<void(const NodeSet&, const NodeSet&)>& visit) {
  if (max_size == 0) return;
  HeadDistrict district(graph);
  const auto visit_if_head = [&](const NodeSet& nodes) {
    district.find(nodes);
    if (district.is_head()) visit(nodes, district.tail());
  };
  grow_sets(graph.size(), visit_if_head,
            [&](const NodeSet& nodes, const std::vector<bool>& is_free) {
              if (nodes.size() >= max_size) return NodeSet{};
              district.find(nodes);
              return district.extensions(is_free);
            });
}

void for_each_parametrizing_set(const Graph& graph, std::size_t max_size,
                                const std::function<void(const NodeSet&)>& visit) {
  for_each_head(graph, max_size, [&](const NodeSet& head, const NodeSet& tail) {
    for (std::size_t size = 0; size <= std::min(tail.size(), max_size - head.size()); ++size) {
      any_subset(tail, size, [&](Nodes part) {
        visit(unite(head, part));
        return false;
      });
    }
  });
  for_each_line_clique(graph, max_size, visit);
}

}  // namespace sepset
