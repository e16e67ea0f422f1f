#include "sepset/learn/search/verdicts.hpp"

#include <set>
#include <tuple>

#include "sepset/equivalence/essential.hpp"
#include "sepset/learn/search/assumed_marks.hpp"
#include "sepset/learn/search/flaws.hpp"
#include "sepset/learn/search/walk.hpp"

namespace sepset {
namespace {

// Weights are multiples of this, so that their sums are exact and rounding cannot break a tie.
constexpr double kLeastWeight = 1.0 / 256;
// Stands for a p-value of zero, so that every weight is finite.
constexpr double kLeastLogP = -1e12;
// For the triples that the order of time settles.
constexpr double kLeadByTime = 10;

Verdict weigh(const Problem& problem, const Adjacencies& found, Node a, Node b, Node c) {
  const std::optional<double> lead = triplex_lead(problem, a, b, c, found.separator(a, c));
  return lead ? verdict_by_lead(a, b, c, *lead)
              : Verdict{a, b, c, found.is_triplex(a, b, c), kLeastWeight};
}

Verdicts on_triples_of(const Graph& graph, Verdicts verdicts) {
  std::erase_if(verdicts, [&](const Verdict& v) {
    return !graph.adjacent(v.a, v.b) || !graph.adjacent(v.b, v.c);
  });
  return verdicts;
}

// The total weight of the overruled verdicts, by their middle nodes.
class Disagreement : public Flaws {
 public:
  Disagreement(const Graph& skeleton, const Verdicts& verdicts, GraphClass family)
      : Flaws(family), triples_(skeleton.size()) {
    for (const auto& [a, b, c, triplex, weight] : verdicts) {
      triples_[b].push_back({skeleton.position(b, a), skeleton.position(b, c), triplex, weight});
    }
  }

  double cost(const Graph& graph, Nodes nodes) const override {
    double sum = 0;
    for (const Node b : nodes) {
      const auto links = graph.links(b);
      // `is_triplex` without branches, which would be hard to predict: a head and a head or line.
      const auto points = [&](std::size_t i) {
        constexpr std::array kOfLineArrowAndHeads = {1, 0, 2, 2};
        const auto [near, far] = links[i].ends;
        return kOfLineArrowAndHeads[2 * static_cast<int>(near) + static_cast<int>(far)];
      };
      for (const auto& [i, j, triplex, weight] : triples_[b])
        sum += weight * static_cast<int>((points(i) + points(j) > 2) != triplex);
    }
    return sum;
  }

 private:
  struct Triple {
    std::size_t i;  // positions among the middle node's links
    std::size_t j;
    bool triplex;
    double weight;
  };

  std::vector<std::vector<Triple>> triples_;
};

// Takes as the last node the one for which that overrules the least weight, removes it, and goes
// on. If a DAG agrees with all verdicts, this finds one, as the elimination of Dor and Tarsi does.
std::vector<Node> greedy_order(const Graph& skeleton, const Verdicts& verdicts,
                               const Knowledge& knowledge) {
  constexpr double kBreach = 1024;  // for each edge that would go against the knowledge
  std::vector<double> cost(skeleton.size());
  std::vector<std::vector<const Verdict*>> involving(skeleton.size());
  std::set<std::pair<double, Node>> queue;
  const auto raise = [&](Node v, double weight) {
    if (queue.erase({cost[v], v}) > 0) queue.emplace(cost[v] + weight, v);
    cost[v] += weight;
  };
  const auto charge = [&](const Verdict& verdict, double weight) {
    for (const Node v : {verdict.a, verdict.b, verdict.c}) {
      if ((v == verdict.b) != verdict.triplex) raise(v, weight);
    }
  };
  for (const auto& [a, b] : assumed_blocks(knowledge, skeleton)) raise(a, kBreach);
  for (const Verdict& verdict : verdicts) {
    charge(verdict, verdict.weight);
    for (const Node v : {verdict.a, verdict.b, verdict.c}) involving[v].push_back(&verdict);
  }
  for (Node v = 0; v < skeleton.size(); ++v) queue.emplace(cost[v], v);
  std::vector<bool> placed(skeleton.size());
  std::vector<Node> order;
  while (!queue.empty()) {
    const Node last = queue.extract(queue.begin()).value().second;
    for (const Verdict* verdict : involving[last]) {
      if (placed[verdict->a] || placed[verdict->b] || placed[verdict->c]) continue;
      charge(*verdict, -verdict->weight);
    }
    placed[last] = true;
    order.push_back(last);
    for (const Link& link : skeleton.links(last)) {
      if (!knowledge.allows(last, link.node, kArrow)) raise(link.node, -kBreach);
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

// The edges follow the order. One whose arrow is forbidden then takes any legal type, or goes.
Graph member_from_order(const Problem& problem, const Graph& skeleton, Nodes preferred) {
  const std::vector<Node> order = problem.knowledge.arrange(Graph(skeleton.names()), preferred);
  std::vector<bool> placed(skeleton.size());
  std::vector<Edge> arrows;
  std::vector<Pair> forbidden;
  for (const Node v : order) {
    placed[v] = true;
    for (const Link& link : skeleton.links(v)) {
      if (placed[link.node]) continue;
      if (problem.knowledge.allows(v, link.node, kArrow)) {
        arrows.push_back({v, link.node, kArrow});
      } else {
        forbidden.emplace_back(v, link.node);
      }
    }
  }
  MemberEditor editor(Graph(skeleton.names(), arrows), problem.family, problem.knowledge);
  const Moves moves(problem.family);
  for (const auto& [a, b] : forbidden) {
    for (const Ends type : moves.types()) {
      const std::array change{Change{a, b, type}};
      const std::size_t before = editor.now();
      if (editor.apply(change) && editor.is_sound_near(change) && editor.is_sound_beyond(change))
        break;
      editor.undo_to(before);
    }
  }
  return editor.graph();
}

Graph least_overruling_member(const Problem& problem, const Graph& skeleton,
                              const Verdicts& verdicts) {
  const Graph start =
      member_from_order(problem, skeleton, greedy_order(skeleton, verdicts, problem.knowledge));
  const std::size_t types = Moves(problem.family).types().size();
  return walk(
      problem, start, Disagreement(start, on_triples_of(start, verdicts), problem.family),
      {"resolving conflicts", tuning::kConflictRounds, tuning::kConflictAnnealing[types - 2]});
}

}  // namespace

std::optional<double> triplex_lead(const Problem& problem, Node a, Node b, Node c,
                                   const NodeSet& separator) {
  if (problem.time().is_past(b)) return -kLeadByTime;
  if (problem.time().both_past(a, c)) return kLeadByTime;
  const NodeSet rest = without(separator, b);
  if (rest.size() >= problem.max_depth || problem.context.should_stop()) return std::nullopt;
  const TestResult outside = problem.test.test(a, c, rest);
  const TestResult inside = problem.test.test(a, c, with(rest, b));
  if (!outside.testable || !inside.testable) return std::nullopt;
  return std::max(outside.log_p, kLeastLogP) - std::max(inside.log_p, kLeastLogP);
}

Verdict verdict_by_lead(Node a, Node b, Node c, double lead) {
  const double steps = std::round(std::log1p(std::abs(lead)) / kLeastWeight);
  // A node that changes nothing, such as a copy of a given one, is no triplex node.
  return {a, b, c, steps > 0 && lead > 0, std::max(steps, 1.0) * kLeastWeight};
}

Verdicts weigh_triples(const Problem& problem, const Adjacencies& found) {
  std::vector<Verdicts> by_node(found.skeleton.size());
  problem.context.parallel_for(by_node.size(), [&](std::size_t v, int) {
    problem.context.progress("weighing triples", v, by_node.size());
    for_each_unshielded(found.skeleton, static_cast<Node>(v), [&](Link a, Node b, Link c) {
      by_node[v].push_back(weigh(problem, found, a.node, b, c.node));
    });
  });
  Verdicts verdicts;
  for (const Verdicts& part : by_node) verdicts.insert(verdicts.end(), part.begin(), part.end());
  return verdicts;
}

Verdicts list_verdicts(const Graph& skeleton, const TriplexVerdict& is_triplex) {
  Verdicts verdicts;
  for (Node v = 0; v < skeleton.size(); ++v) {
    for_each_unshielded(skeleton, v, [&](Link a, Node b, Link c) {
      verdicts.push_back({a.node, b, c.node, is_triplex(a.node, b, c.node), 2});
    });
  }
  return verdicts;
}

Verdicts overruled_by(const Graph& graph, const Verdicts& verdicts) {
  const TriplexVerdict in_graph = triplexes_of(graph);
  Verdicts overruled = on_triples_of(graph, verdicts);
  std::erase_if(overruled, [&](const Verdict& v) { return in_graph(v.a, v.b, v.c) == v.triplex; });
  std::stable_sort(overruled.begin(), overruled.end(),
                   [](const Verdict& x, const Verdict& y) { return x.weight > y.weight; });
  return overruled;
}

std::optional<Graph> exact_member(const Problem& problem, const Graph& skeleton,
                                  const TriplexVerdict& is_triplex) {
  const GraphClass family = problem.family;
  std::optional<Graph> member = member_of(orient(skeleton, is_triplex, family), is_triplex, family);
  if (!member || problem.knowledge.is_obeyed_by(*member)) return member;
  if (member->has_edge_type(kLine) && family == GraphClass::mag) return std::nullopt;

  const Verdicts verdicts = list_verdicts(skeleton, is_triplex);
  member = least_overruling_member(problem, skeleton, verdicts);
  if (differing_adjacency(*member, skeleton) || !overruled_by(*member, verdicts).empty())
    return std::nullopt;
  return member;
}

Graph closest_member(const Problem& problem, const Graph& skeleton, const Verdicts& verdicts,
                     const TriplexVerdict& unlisted) {
  const TriplexVerdict says_triplex = [&](Node a, Node b, Node c) {
    const std::tuple key{b, std::min(a, c), std::max(a, c)};
    const auto found =
        std::partition_point(verdicts.begin(), verdicts.end(),
                             [&](const Verdict& v) { return std::tie(v.b, v.a, v.c) < key; });
    const bool listed = found != verdicts.end() && std::tie(found->b, found->a, found->c) == key;
    return listed ? found->triplex : unlisted(a, b, c);
  };
  std::optional<Graph> member = exact_member(problem, skeleton, says_triplex);
  return member ? std::move(*member)
                : least_overruling_member(problem, skeleton, on_triples_of(skeleton, verdicts));
}

}  // namespace sepset
