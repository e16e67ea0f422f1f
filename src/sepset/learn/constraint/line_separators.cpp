#include "sepset/learn/constraint/line_separators.hpp"

#include <set>

namespace sepset {
namespace {

// The nodes on walks that start a, n, avoid a, and have no triplex.
NodeSet reached_without_triplex(const Adjacencies& found, Node a, Node n) {
  const Graph& skeleton = found.skeleton;
  std::vector<std::pair<Node, Node>> steps{{a, n}};
  std::set<std::pair<Node, Node>> seen;
  std::vector<Node> reached;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto [u, v] = steps[i];
    reached.push_back(v);
    for (const Link& link : skeleton.links(v)) {
      const Node w = link.node;
      if (w == a || w == u || (!skeleton.adjacent(u, w) && found.is_triplex(u, v, w))) continue;
      if (seen.emplace(v, w).second) steps.emplace_back(v, w);
    }
  }
  return to_set(std::move(reached));
}

// For each b adjacent to a, the second steps from a that can matter.
std::map<Node, SecondSteps> second_steps_from(const Adjacencies& found, Node a) {
  std::map<Node, SecondSteps> steps;
  const NodeSet adjacent = found.skeleton.adjacents(a);
  for (const Node n : adjacent) {
    NodeSet parents = subtract(found.skeleton.adjacents(n), with(adjacent, a));
    std::erase_if(parents, [&](Node p) { return !found.is_triplex(a, n, p); });
    if (parents.empty()) continue;
    for (const Node b : intersect(adjacent, reached_without_triplex(found, a, n))) {
      if (b != n) steps[b][n] = parents;
    }
  }
  return steps;
}

struct Search {
  Node a;
  Node b;
  NodeSet adjacent;
  SecondSteps steps;
  std::size_t pool = 0;
};

// Either end of an edge finds a separator if there is one, so the one with fewer nodes searches.
std::vector<Search> plan(const Problem& problem, const Adjacencies& found) {
  std::vector<std::map<Node, SecondSteps>> steps(found.skeleton.size());
  problem.context.parallel_for(steps.size(), [&](std::size_t a, int) {
    if (!problem.context.should_stop()) steps[a] = second_steps_from(found, static_cast<Node>(a));
  });
  const auto from = [&](Node a, Node b) {
    Search search{a, b, without(found.skeleton.adjacents(a), b), std::move(steps[a][b])};
    NodeSet pool = search.adjacent;
    for (const auto& [n, parents] : search.steps) pool = unite(pool, parents);
    search.pool = pool.size();
    return search;
  };
  std::vector<Search> searches;
  for (const auto& [a, b, ends] : found.skeleton.edges()) {
    if (!problem.may_part(a, b) || !steps[a].contains(b) || !steps[b].contains(a)) continue;
    searches.push_back(std::min(from(a, b), from(b, a),
                                [](const Search& x, const Search& y) { return x.pool < y.pool; }));
  }
  return searches;
}

}  // namespace

bool any_two_step_set(Nodes adjacent, const SecondSteps& steps, std::size_t size,
                      std::size_t second, const std::function<bool(Nodes)>& visit) {
  return any_subset(adjacent, size - second, [&](Nodes first) {
    NodeSet admitted;
    for (const Node n : first) {
      if (const auto entry = steps.find(n); entry != steps.end()) {
        admitted = unite(admitted, entry->second);
      }
    }
    return any_subset(admitted, second, [&](Nodes rest) { return visit(unite(first, rest)); });
  });
}

void remove_by_line_separators(const Problem& problem, Adjacencies& found) {
  const Context& context = problem.context;
  std::vector<Search> searches = plan(problem, found);
  for (std::size_t size = 2; size <= problem.max_depth && !context.should_stop(); ++size) {
    std::erase_if(searches, [&](const Search& search) { return search.pool < size; });
    if (searches.empty()) return;
    const std::string stage = fmt::format("testing wider sets of {}", size);
    std::vector<NodeSet> separators(searches.size());
    context.parallel_for(searches.size(), [&](std::size_t i, int) {
      const Search& search = searches[i];
      context.progress(stage, i, searches.size());
      const auto separates = [&](Nodes given) {
        if (context.should_stop()) return true;
        if (!problem.accepts_independence(problem.test.test(search.a, search.b, given)))
          return false;
        separators[i].assign(given.begin(), given.end());
        return true;
      };
      for (std::size_t second = 1; second < size; ++second) {
        if (any_two_step_set(search.adjacent, search.steps, size, second, separates)) break;
      }
    });
    for (std::size_t i = 0; i < searches.size(); ++i) {
      if (separators[i].empty()) continue;
      found.remove(searches[i].a, searches[i].b, separators[i]);
      searches[i].pool = 0;
    }
  }
}

}  // namespace sepset
