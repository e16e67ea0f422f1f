#include "sepset/learn/walk.hpp"

namespace sepset {
namespace {

constexpr double kTie = 1e-6;  // equivalent graphs differ in cost by rounding

class Walker {
 public:
  Walker(const Problem& problem, const Graph& start, const Objective& objective)
      : editor_(start, problem.family), objective_(objective) {}

  const Graph& graph() const { return editor_.graph(); }

  // Applies the changes if they are legal and raise the cost by at most `allowance`.
  std::optional<double> attempt(std::span<const Change> changes, double allowance) {
    touched_.clear();
    for (const Change& change : changes) touched_.insert(touched_.end(), {change.a, change.b});
    touched_ = to_set(std::move(touched_));
    const std::size_t start = editor_.now();
    const double before = objective_.cost(graph(), touched_);
    if (!editor_.apply(changes)) return std::nullopt;
    const double rise = objective_.cost(graph(), touched_) - before;
    if (rise <= allowance) return rise;
    editor_.undo_to(start);
    return std::nullopt;
  }

  // The changes that lead to the best graph seen. The graph itself is left as it was.
  std::vector<Change> anneal(Node centre, const Schedule& schedule, Random& random) {
    const std::vector<Node> region = surroundings(centre, schedule.region_nodes, random);
    editor_.forget_history();
    double level = 0;
    double lowest = 0;
    std::size_t best = 0;
    double temperature = schedule.hot;
    const double cooling = std::pow(schedule.cold / schedule.hot, 1.0 / schedule.moves);
    for (std::size_t step = 0; step < schedule.moves; ++step, temperature *= cooling) {
      objective_.propose(graph(), random.pick(region), random, move_);
      const double allowance = kTie - temperature * std::log(random.uniform());
      const std::optional<double> rise = move_.empty() ? std::nullopt : attempt(move_, allowance);
      if (!rise || (level += *rise) > lowest + kTie) continue;
      lowest = std::min(lowest, level);
      best = editor_.now();
    }
    editor_.undo_to(best);
    std::vector<Change> changes = editor_.changes_since(0);
    editor_.undo_to(0);
    return changes;
  }

 private:
  // A connected set of nodes, grown at random.
  std::vector<Node> surroundings(Node centre, std::size_t size, Random& random) const {
    std::vector<Node> region{centre};
    for (std::size_t tries = 0; region.size() < size && tries < 8 * size; ++tries) {
      const auto links = graph().links(random.pick(region));
      if (links.empty()) break;
      const Node v = random.pick(links).node;
      if (std::find(region.begin(), region.end(), v) == region.end()) region.push_back(v);
    }
    return region;
  }

  MemberEditor editor_;
  const Objective& objective_;
  std::vector<Change> move_;
  std::vector<Node> touched_;
};

}  // namespace

Graph walk(const Problem& problem, const Graph& start, const Objective& objective,
           const Schedule& schedule) {
  constexpr std::size_t kBatch = 16;
  const Context& context = problem.context;
  std::vector<Walker> walkers(context.workers(), Walker(problem, start, objective));
  Random random(context.seed);
  for (std::size_t round = 0; round < schedule.rounds; ++round) {
    std::vector<Node> centres = problem.variables;
    std::erase_if(centres, [&](Node v) { return objective.is_settled(walkers[0].graph(), v); });
    random.shuffle(centres);
    for (std::size_t first = 0; first < centres.size() && !context.should_stop(); first += kBatch) {
      context.progress(schedule.stage, round, schedule.rounds);
      std::vector<std::vector<Change>> found(std::min(kBatch, centres.size() - first));
      const std::uint64_t seed = random.bits();
      context.parallel_for(found.size(), [&](std::size_t i, int worker) {
        Random own(seed, i);
        if (context.should_stop()) return;
        found[i] = walkers[worker].anneal(centres[first + i], schedule, own);
      });
      // Regions may overlap, so each result is judged again on the graph as it then is.
      for (Walker& walker : walkers) {
        for (const std::vector<Change>& changes : found) walker.attempt(changes, kTie);
      }
    }
  }
  return walkers[0].graph();
}

}  // namespace sepset
