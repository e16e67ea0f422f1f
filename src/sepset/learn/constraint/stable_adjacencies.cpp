#include "sepset/learn/constraint/stable_adjacencies.hpp"

#include "sepset/stats/tests/wide_table.hpp"

namespace sepset {

StableAdjacencies::StableAdjacencies(const Problem& problem)
    : problem_(problem), by_strength_(problem.names.size()) {
  const Nodes variables = problem.variables;
  // Single precision hides the rounding that the order of the rows causes.
  using Dependence = std::pair<float, Node>;
  std::vector<std::vector<Dependence>> dependent(problem.names.size());
  problem.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    if (problem.context.should_stop()) return;
    NodeSet later(variables.begin() + i + 1, variables.end());
    if (problem.time().is_past(variables[i])) later = subtract(later, problem.time().past());
    if (is_wide_table(variables.size())) {
      NodeSet parted = problem.test.independent_among(variables[i], {}, later, problem.log_alpha);
      std::erase_if(parted, [&](Node y) { return !problem.may_part(variables[i], y); });
      later = subtract(later, parted);
    }
    std::vector<TestResult> results(later.size());
    problem.test.test_each(variables[i], {}, later, results);
    for (std::size_t k = 0; k < later.size(); ++k) {
      if (problem.accepts_independence(results[k]) && problem.may_part(variables[i], later[k]))
        continue;
      dependent[variables[i]].emplace_back(results[k].log_p, later[k]);
    }
    problem.context.progress("testing pairs", i, variables.size());
  });
  std::vector<Edge> edges;
  for (const Node x : variables) {
    for (const auto& [log_p, y] : dependent[x]) {
      if (y < x) continue;
      edges.push_back({x, y, kLine});
      dependent[y].emplace_back(log_p, x);
    }
    std::sort(dependent[x].begin(), dependent[x].end());
    for (const Dependence& entry : std::exchange(dependent[x], {})) {
      by_strength_[x].push_back(entry.second);
    }
  }
  found_.skeleton = Graph(problem.names, edges);
}

// Each set is tried against all of x's remaining edges at once. The lower end of an edge goes
// first, and the higher end then skips the edges that are gone and the sets that were tried. A node
// of the past tries none, since its adjacents come after it.
std::vector<StableAdjacencies::Removal> StableAdjacencies::try_sets(Node x, std::size_t level,
                                                                    bool towards_higher) const {
  NodeSet open = found_.skeleton.adjacents(x);
  std::erase_if(open,
                [&](Node y) { return (y > x) != towards_higher || !problem_.may_part(x, y); });
  std::vector<Removal> removals;
  if (open.empty() || by_strength_[x].size() <= level || problem_.time().is_past(x))
    return removals;
  NodeSet sharing;  // those that may have tried one of x's sets
  if (!towards_higher) {
    const NodeSet adjacent = frozen_.adjacents(x);
    std::ranges::copy_if(open, std::back_inserter(sharing), [&](Node y) {
      return !problem_.time().is_past(y) &&
             intersect(adjacent, frozen_.adjacents(y)).size() >= level;
    });
  }
  std::vector<Node> ys;
  std::size_t tried = 0;
  any_subset(by_strength_[x], level, [&](Nodes given) {
    ys = open;
    for (const Node z : given) std::erase(ys, z);
    for (const Node y : sharing) {
      if (std::ranges::all_of(given, [&](Node z) { return frozen_.adjacent(y, z); }))
        std::erase(ys, y);
    }
    for (const Node y : problem_.test.independent_among(x, given, ys, problem_.log_alpha)) {
      removals.push_back({y, to_set({given.begin(), given.end()})});
      std::erase(open, y);
    }
    return open.empty() || (++tried % 16 == 0 && problem_.context.should_stop());
  });
  return removals;
}

void StableAdjacencies::run() {
  const Context& context = problem_.context;
  for (std::size_t level = 1; level <= problem_.max_depth; ++level) {
    frozen_ = found_.skeleton;
    std::vector<Node> busy;
    for (const Node x : problem_.variables) {
      std::erase_if(by_strength_[x], [&](Node y) { return !frozen_.adjacent(x, y); });
      if (by_strength_[x].size() > level) busy.push_back(x);
    }
    if (busy.empty() || context.should_stop()) return;
    std::stable_sort(busy.begin(), busy.end(), [&](Node a, Node b) {
      return by_strength_[a].size() > by_strength_[b].size();
    });
    const std::string stage = fmt::format("testing sets of {}", level);
    for (const bool towards_higher : {true, false}) {
      std::vector<std::vector<Removal>> removals(busy.size());
      context.parallel_for(busy.size(), [&](std::size_t i, int) {
        context.progress(stage, i + (towards_higher ? 0 : busy.size()), 2 * busy.size());
        if (!context.should_stop()) removals[i] = try_sets(busy[i], level, towards_higher);
      });
      for (std::size_t i = 0; i < busy.size(); ++i) {
        for (Removal& removal : removals[i]) {
          found_.remove(busy[i], removal.y, std::move(removal.given));
        }
      }
    }
  }
}

Adjacencies StableAdjacencies::result() && {
  if (!problem_.context.should_stop()) return std::move(found_);
  constexpr std::size_t kKeptDegree = 20;
  for (const Node x : problem_.variables) {
    std::erase_if(by_strength_[x], [&](Node y) { return !found_.skeleton.adjacent(x, y); });
    by_strength_[x].resize(std::min(by_strength_[x].size(), kKeptDegree));
    by_strength_[x] = to_set(std::move(by_strength_[x]));
  }
  std::vector<Edge> edges;
  for (const Node x : problem_.variables) {
    for (const Node y : by_strength_[x]) {
      if (contains(by_strength_[y], x)) edges.push_back({x, y, kLine});
    }
    for (const Node y : problem_.knowledge.partners(x)) edges.push_back({x, y, kLine});
  }
  found_.skeleton = Graph(problem_.names, edges);
  return std::move(found_);
}

}  // namespace sepset
