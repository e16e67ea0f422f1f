#include "sepset/learn/undirected.hpp"

#include <set>

namespace sepset {
namespace {

class NetworkSearch {
 public:
  NetworkSearch(const Problem& problem, const LocalScore& score)
      : problem_(problem),
        score_(score),
        graph_(problem.names),
        proposals_(graph_.size(), kNoNode),
        changed_(problem.variables) {
    for (const Node v : problem.variables) {
      for (const Node w : problem.knowledge.partners(v)) graph_.set(v, w, kLine);
    }
  }

  Graph run() {
    std::set<std::vector<Edge>> seen{graph_.edges()};
    do {
      grow();
      shrink();
    } while (seen.insert(graph_.edges()).second && !problem_.context.should_stop());
    return graph_;
  }

 private:
  Node best_further_neighbour(Node v) const {
    const NodeSet neighbours = graph_.neighbours(v);
    if (neighbours.size() > problem_.max_depth || problem_.context.should_stop()) return kNoNode;
    NodeSet candidates = subtract(problem_.variables, with(neighbours, v));
    std::erase_if(candidates, [&](Node w) { return !problem_.knowledge.allows(v, w, kLine); });
    if (candidates.empty()) return kNoNode;
    std::vector<double> gains(candidates.size());
    score_.gains(v, neighbours, candidates, gains);
    std::ranges::replace_if(
        gains, [](double gain) { return std::isnan(gain); }, -INFINITY);
    return candidates[std::ranges::max_element(gains) - gains.begin()];
  }

  // The mean of the two log p-values. A test without degrees of freedom supports no edge.
  double log_p_of(Node a, Node b) const {
    if (!problem_.may_part(a, b)) return -INFINITY;
    const NodeSet first = without(graph_.neighbours(a), b);
    const NodeSet second = without(graph_.neighbours(b), a);
    const TestResult one = problem_.test.test(a, b, first);
    const TestResult other = first == second ? one : problem_.test.test(a, b, second);
    if (one.testable == other.testable)
      return one.testable ? std::midpoint(one.log_p, other.log_p) : 0;
    return (one.testable ? one : other).log_p;
  }

  std::vector<double> log_ps_of(const std::vector<Edge>& edges) const {
    std::vector<double> log_ps(edges.size());
    problem_.context.parallel_for(edges.size(), [&](std::size_t i, int) {
      log_ps[i] = log_p_of(edges[i].from, edges[i].to);
    });
    return log_ps;
  }

  // The largest log p that the rule accepts.
  double threshold(std::vector<double> log_ps) const {
    const auto variables = static_cast<double>(problem_.variables.size());
    const double log_step =
        problem_.log_alpha + std::log(kFalseShareOverLevel * 2 / (variables * (variables - 1)));
    std::ranges::sort(log_ps);
    std::size_t passed = log_ps.size();
    while (passed > 1 && log_ps[passed - 1] > log_step + std::log(passed)) --passed;
    return std::min(log_step + std::log(std::max<std::size_t>(passed, 1)), std::log(0.5));
  }

  void set(const Edge& edge, std::optional<Ends> ends) {
    graph_.set(edge.from, edge.to, ends);
    changed_.insert(changed_.end(), {edge.from, edge.to});
  }

  void grow() {
    const NodeSet changed = to_set(std::exchange(changed_, {}));
    problem_.context.parallel_for(changed.size(), [&](std::size_t i, int) {
      proposals_[changed[i]] = best_further_neighbour(changed[i]);
    });
    std::set<Pair> pairs;
    for (const Node v : problem_.variables) {
      if (proposals_[v] != kNoNode) pairs.insert(pair_of(v, proposals_[v]));
    }
    std::vector<Edge> proposed;
    proposed.reserve(pairs.size());
    for (const auto& [a, b] : pairs) proposed.push_back({a, b, kLine});
    const std::vector<double> log_ps = log_ps_of(proposed);
    std::vector<double> all = log_ps;
    for (const auto& [pair, log_p] : log_ps_) all.push_back(log_p);
    const double most = threshold(std::move(all));
    for (std::size_t i = 0; i < proposed.size(); ++i) {
      if (log_ps[i] <= most) set(proposed[i], kLine);
    }
  }

  // Two edges at one node may stand in for each other, so only the weaker goes at a time.
  void shrink() {
    for (std::size_t known = 0; known < changed_.size() && !problem_.context.should_stop();) {
      const NodeSet touched =
          to_set({changed_.begin() + std::exchange(known, changed_.size()), changed_.end()});
      std::vector<Edge> stale = graph_.edges();
      std::erase_if(stale, [&](const Edge& edge) {
        return !contains(touched, edge.from) && !contains(touched, edge.to);
      });
      const std::vector<double> fresh = log_ps_of(stale);
      for (std::size_t i = 0; i < stale.size(); ++i)
        log_ps_[pair_of(stale[i].from, stale[i].to)] = fresh[i];

      std::vector<double> all;
      std::vector<std::pair<double, Pair>> weakest_first;
      for (const auto& [pair, log_p] : log_ps_) {
        all.push_back(log_p);
        weakest_first.emplace_back(log_p, pair);
      }
      std::ranges::sort(weakest_first, std::greater());
      const double most = threshold(std::move(all));
      std::set<Node> shrunk;
      for (const auto& [log_p, pair] : weakest_first) {
        if (log_p <= most) break;
        if (shrunk.contains(pair.first) || shrunk.contains(pair.second)) continue;
        shrunk.insert({pair.first, pair.second});
        set({pair.first, pair.second, kLine}, std::nullopt);
        log_ps_.erase(pair);
      }
    }
  }

  const Problem& problem_;
  const LocalScore& score_;
  Graph graph_;
  std::vector<Node> proposals_;
  std::vector<Node> changed_;  // the nodes whose neighbours changed since they last proposed one
  std::map<Pair, double> log_ps_;
};

}  // namespace

Graph learn_undirected(const Problem& problem, const LocalScore& score) {
  return NetworkSearch(problem, score).run();
}

}  // namespace sepset
