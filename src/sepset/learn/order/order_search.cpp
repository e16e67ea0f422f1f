#include "sepset/learn/order/order_search.hpp"

#include "sepset/graph/traversal.hpp"
#include "sepset/learn/order/ordered_dag.hpp"
#include "sepset/learn/search/moves.hpp"
#include "sepset/learn/search/tuning.hpp"

namespace sepset {
namespace {

using Choice = std::vector<ParentSetPtr>;  // by node

std::vector<NodeSet> parents_of(const Choice& choice) {
  std::vector<NodeSet> parents(choice.size());
  for (std::size_t v = 0; v < choice.size(); ++v) {
    if (choice[v]) parents[v] = choice[v]->parents;
  }
  return parents;
}

Graph dag_of(const Names& names, const std::vector<NodeSet>& parents) {
  std::vector<Edge> edges;
  for (Node v = 0; v < names.size(); ++v) {
    for (const Node parent : parents[v]) edges.push_back({parent, v, kArrow});
  }
  return Graph(names, edges);
}

std::vector<Node> random_topological_order(const Problem& problem, const Graph& dag,
                                           Random& random) {
  std::vector<Node> preferred = problem.variables;
  random.shuffle(preferred);
  return problem.knowledge.arrange(dag, preferred);
}

// Shuffles a few small connected sets of nodes among their own positions, and returns those nodes.
// Each set is grown from one of the centres.
std::vector<Node> disturb(const Graph& dag, Nodes centres, std::vector<Node>& order,
                          Random& random) {
  std::vector<std::size_t> position(dag.size());
  for (std::size_t i = 0; i < order.size(); ++i) position[order[i]] = i;
  std::vector<Node> moved;
  for (std::size_t count = 1 + centres.size() / tuning::kVariablesPerPatch; count > 0; --count) {
    std::vector<Node> patch = random_patch(dag, random.pick(centres),
                                           2 + random.below(tuning::kLargestPatch - 1), random);
    for (std::size_t i = patch.size(); i > 1; --i) {
      std::swap(position[patch[i - 1]], position[patch[random.below(i)]]);
    }
    for (const Node v : patch) order[position[v]] = v;
    moved.insert(moved.end(), patch.begin(), patch.end());
  }
  return moved;
}

// The rounds without a gain that end the search.
std::size_t patience(const ScoreTraits& traits, const std::vector<NodeSet>& parents) {
  double excess = 0;
  for (const NodeSet& set : parents) {
    const auto count = static_cast<double>(set.size());
    excess += count * (count - tuning::kFewParents);
  }
  return excess <= 0 ? traits.patience_if_sparse.value_or(tuning::kOrderPatience)
                     : tuning::kOrderPatience;
}

class Crossover {
 public:
  Crossover(const Problem& problem, const ParentSets& sets, Choice& best)
      : problem_(problem), sets_(sets), best_(best), seen_(best.size()) {}

  // Returns whether the score rose.
  bool take_from(const Choice& other) {
    const Names& names = problem_.names;
    const auto differs = [&](Node v) { return best_[v] && best_[v]->parents != other[v]->parents; };
    std::vector<Edge> ties;
    for (Node v = 0; v < names.size(); ++v) {
      if (!differs(v)) continue;
      const NodeSet& old = best_[v]->parents;
      for (const Node u :
           subtract(unite(old, other[v]->parents), intersect(old, other[v]->parents))) {
        if (differs(u)) ties.push_back({u, v, kLine});
      }
    }
    bool rose = false;
    for (const NodeSet& group : group_by(components(Graph(names, ties), kAnyLink))) {
      if (!differs(group[0])) continue;
      std::vector<const ParentSet*> before;
      std::vector<const ParentSet*> after;
      for (const Node v : group) {
        before.push_back(best_[v].get());
        after.push_back(other[v].get());
      }
      const double gain = sets_.gain(before, after);
      if (!(gain >= -tuning::kScoreTie)) continue;
      Choice replaced;
      for (const Node v : group) replaced.push_back(std::exchange(best_[v], other[v]));
      if (std::none_of(group.begin(), group.end(), [&](Node v) { return is_own_ancestor(v); }) &&
          keeps_tiers()) {
        rose = rose || gain > tuning::kScoreTie;
        continue;
      }
      for (const ParentSetPtr& set : replaced) best_[set->child] = set;
    }
    return rose;
  }

 private:
  bool keeps_tiers() const {
    return problem_.knowledge.untiered().empty() ||
           problem_.knowledge.backward_path(dag_of(problem_.names, parents_of(best_))).empty();
  }

  bool is_own_ancestor(Node v) {
    seen_.clear();
    for (std::vector<Node> stack{v}; !stack.empty() && !seen_.has(v);) {
      const Node u = stack.back();
      stack.pop_back();
      for (const Node parent : best_[u]->parents) {
        if (seen_.add(parent)) stack.push_back(parent);
      }
    }
    return seen_.has(v);
  }

  const Problem& problem_;
  const ParentSets& sets_;
  Choice& best_;
  Marker seen_;
};

class OrderSearch {
 public:
  OrderSearch(const Problem& problem, const LocalScore& score, std::size_t breadth)
      : problem_(problem),
        sets_(problem, score, breadth),
        best_(problem.names.size()),
        most_work_(tuning::kOrderWorkPerVariable *
                   std::max(problem.variables.size(), tuning::kFewestBudgetedVariables)) {}

  // Rounds of disturbed orders, from no DAG at all.
  void explore() {
    for (std::size_t round = 0, last_gain = 0; round < tuning::kMostOrderRounds; ++round) {
      problem_.context.progress("searching orders, round", round, tuning::kMostOrderRounds);
      if (round > 0 && (work_ > most_work_ || problem_.context.should_stop())) return;
      const std::vector<NodeSet> parents = parents_of(best_);
      if (round > last_gain + patience(sets_.traits(), parents)) return;
      if (std::ranges::count(tuning::kWideningRounds, round) > 0) sets_.widen(parents);
      const std::size_t orders = round == 0 ? tuning::kOrdersInFirstRound : tuning::kOrdersPerRound;
      if (improve_orders(parents, round, orders, problem_.variables, true)) last_gain = round;
    }
  }

  // Improves the DAG that the rough score has found. Further rounds disturb it only around the
  // children on which the two scores differ widely, since there the rough one may have misled.
  void polish(const std::vector<NodeSet>& start, const LocalScore& rough) {
    sets_.widen(start);
    improve_orders(start, tuning::kMostOrderRounds, 1, {}, true);
    for (std::size_t round = 1, last_gain = 0; round < tuning::kMostOrderRounds; ++round) {
      if (round > last_gain + tuning::kPolishPatience || work_ > most_work_ ||
          problem_.context.should_stop())
        return;
      NodeSet doubtful = problem_.variables;
      std::erase_if(doubtful, [&](Node v) {
        return !(sets_.value(*best_[v]) - rough.value(v, best_[v]->parents, {}) >
                 tuning::kWideDifference);
      });
      if (doubtful.empty()) return;
      const std::vector<NodeSet> parents = parents_of(best_);
      if (round == 1) sets_.widen(parents);
      if (improve_orders(parents, tuning::kMostOrderRounds + round, tuning::kOrdersPerRound,
                         doubtful, false))
        last_gain = round;
    }
  }

  // Parents that come from different orders may no longer be the best in any one order.
  std::vector<NodeSet> result() {
    const std::vector<NodeSet> parents = parents_of(best_);
    Random random(problem_.context.seed);
    const std::vector<Node> order =
        random_topological_order(problem_, dag_of(problem_.names, parents), random);
    Choice last;
    problem_.context.parallel_for(
        1, [&](std::size_t, int) { last = OrderedDag(problem_, sets_, order, parents).chosen(); },
        Context::Tasks::sharing);
    sets_.forget();
    return parents_of(last);
  }

 private:
  // Returns whether the best score rose.
  bool improve_orders(const std::vector<NodeSet>& parents, std::size_t round, std::size_t orders,
                      Nodes centres, bool moves_all) {
    const Graph dag = dag_of(problem_.names, parents);
    std::vector<Choice> found(orders);
    problem_.context.parallel_for(
        orders,
        [&](std::size_t i, int) {
          Random random(problem_.context.seed, round * tuning::kOrdersPerRound + i);
          std::vector<Node> order = random_topological_order(problem_, dag, random);
          std::vector<Node> moved;
          if (!centres.empty()) moved = disturb(dag, centres, order, random);
          OrderedDag candidate(problem_, sets_,
                               problem_.knowledge.arrange(Graph(problem_.names), order), parents);
          work_ += candidate.improve(moves_all ? problem_.variables : moved,
                                     most_work_ / tuning::kOrdersPerRound, random);
          found[i] = candidate.chosen();
        },
        Context::Tasks::sharing);
    if (!best_[problem_.variables[0]]) best_ = found[0];
    bool rose = false;
    for (const Choice& choice : found) rose |= Crossover(problem_, sets_, best_).take_from(choice);
    return rose;
  }

  const Problem& problem_;
  ParentSets sets_;
  Choice best_;
  std::size_t most_work_;
  std::atomic<std::size_t> work_ = 0;
};

}  // namespace

Graph dag_for_order(const Problem& problem, const LocalScore& score, Nodes order) {
  ParentSets sets(problem, score, SIZE_MAX);
  const std::vector<NodeSet> none(problem.names.size());
  const OrderedDag dag(problem, sets, problem.knowledge.arrange(Graph(problem.names), order), none);
  return dag_of(problem.names, parents_of(dag.chosen()));
}

Graph search_orders(const Problem& problem, const LocalScore& score) {
  if (problem.variables.empty()) return Graph(problem.names);
  const LocalScore* rough = score.rough();
  OrderSearch search(problem, rough != nullptr ? *rough : score, score.traits().breadth);
  search.explore();
  std::vector<NodeSet> parents = search.result();
  if (rough != nullptr && !problem.context.should_stop()) {
    OrderSearch last(problem, score, 0);
    last.polish(parents, *rough);
    parents = last.result();
  }
  return dag_of(problem.names, parents);
}

}  // namespace sepset
