#include "sepset/learn/search/walk.hpp"

#include "sepset/learn/search/moves.hpp"

namespace sepset {
namespace {

class BeforeAndAfter : public Appraiser {
 public:
  BeforeAndAfter(const Objective& objective, MemberEditor& editor)
      : objective_(objective), editor_(editor) {}

  double rise(std::span<const Change> changes, double /*allowance*/) override {
    touched_.clear();
    for (const Change& change : changes) {
      for (const Node v : {change.a, change.b}) {
        if (std::ranges::find(touched_, v) == touched_.end()) touched_.push_back(v);
      }
    }
    const std::size_t start = editor_.now();
    editor_.apply_allowed(changes);
    const double after = objective_.cost(editor_.graph(), touched_);
    editor_.undo_to(start);
    return after - objective_.cost(editor_.graph(), touched_);
  }

 private:
  const Objective& objective_;
  MemberEditor& editor_;
  std::vector<Node> touched_;
};

// Aligned, so that the walkers of two threads share no cache line.
class alignas(128) Walker {
 public:
  Walker(const Problem& problem, const Graph& start, const Objective& objective)
      : editor_(start, problem.family, problem.knowledge),
        objective_(objective),
        appraiser_(objective.appraiser(editor_)),
        time_(problem.time()) {}
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  const Graph& graph() const { return editor_.graph(); }

  // Applies the changes if they are legal and raise the cost by at most `allowance`.
  std::optional<double> attempt(std::span<const Change> changes, double allowance) {
    // Most moves are worse, which is quicker to see than that they are illegal.
    if (!editor_.allows(changes)) return std::nullopt;
    const double rise = appraiser_->rise(changes, allowance);
    if (!(rise <= allowance) || rise == INFINITY) return std::nullopt;
    const std::size_t start = editor_.now();
    editor_.apply_allowed(changes);
    if (!editor_.is_sound_near(changes) || !editor_.is_sound_beyond(changes)) {
      editor_.undo_to(start);
      return std::nullopt;
    }
    appraiser_->forget(changes);
    return rise;
  }

  // Applies the changes if they are legal and no worse. They are likely to be, so they get an exact
  // price, which an allowance of zero does not promise.
  void adopt(std::span<const Change> changes) {
    const std::size_t start = editor_.now();
    if (attempt(changes, INFINITY) > tuning::kScoreTie) undo_to(start);
  }

  bool is_settled(Node v) {
    return objective_.is_settled(graph(), v, [this](std::span<const Change> changes) {
      const std::size_t start = editor_.now();
      const std::optional<double> rise = attempt(changes, INFINITY);
      undo_to(start);
      return rise;
    });
  }

  // The changes that lead to the best graph seen. The graph itself is left as it was.
  std::vector<Change> anneal(Node centre, std::size_t size, const tuning::Annealing& plan,
                             Random& random) {
    std::vector<Node> region = random_patch(graph(), centre, size, random);
    std::erase_if(region, [&](Node v) { return time_.is_past(v); });
    const std::size_t moves = plan.moves * region.size() / plan.region_nodes;
    editor_.forget_history();
    double level = 0;
    double lowest = 0;
    std::size_t best = 0;
    const double hot = plan.hot * std::pow(tuning::kHeatSpread, random.uniform(-1, 1));
    const double cooling = std::log(plan.cold / hot) / static_cast<double>(moves);
    double temperature = hot;
    double effort = 1;
    double spent = 0;
    for (std::size_t step = 0; spent < static_cast<double>(moves); ++step) {
      if (step % 8 == 0) {
        effort = appraiser_->effort(random.pick(region));
        temperature = hot * std::exp(cooling * spent);
      }
      spent += effort;
      objective_.propose(graph(), random.pick(region), random, move_);
      if (move_.empty()) continue;
      const double allowance = tuning::kScoreTie - temperature * std::log(random.uniform());
      const std::optional<double> rise = attempt(move_, allowance);
      if (!rise || (level += *rise) > lowest + tuning::kScoreTie) continue;
      lowest = std::min(lowest, level);
      best = editor_.now();
    }
    undo_to(best);
    std::vector<Change> changes = editor_.changes_since(0);
    undo_to(0);
    return changes;
  }

 private:
  void undo_to(std::size_t point) {
    appraiser_->forget(editor_.history_since(point));
    editor_.undo_to(point);
  }

  MemberEditor editor_;
  const Objective& objective_;
  std::unique_ptr<Appraiser> appraiser_;
  const TimeSlices& time_;
  std::vector<Change> move_;
};

}  // namespace

std::unique_ptr<Appraiser> Objective::appraiser(MemberEditor& editor) const {
  return std::make_unique<BeforeAndAfter>(*this, editor);
}

Graph walk(const Problem& problem, const Graph& start, const Objective& objective,
           const Schedule& schedule) {
  const Context& context = problem.context;
  std::vector<std::unique_ptr<Walker>> walkers(context.workers());
  context.parallel_for(walkers.size(), [&](std::size_t i, int) {
    walkers[i] = std::make_unique<Walker>(problem, start, objective);
  });
  Random random(context.seed, schedule.stream);
  for (std::size_t round = 0; round < schedule.rounds; ++round) {
    std::vector<Node> centres = subtract(problem.variables, problem.time().past());
    context.parallel_for(centres.size(), [&](std::size_t i, int worker) {
      if (context.should_stop() || walkers[worker]->is_settled(centres[i])) centres[i] = kNoNode;
    });
    std::erase(centres, kNoNode);
    if (centres.empty()) break;
    random.shuffle(centres);
    const std::size_t batch = std::max(tuning::kFewestRegionsPerBatch,
                                       (centres.size() - 1) / tuning::kBatchesPerRound + 1);
    for (std::size_t first = 0; first < centres.size() && !context.should_stop(); first += batch) {
      context.progress(schedule.stage, round, schedule.rounds);
      std::vector<std::vector<Change>> found(std::min(batch, centres.size() - first));
      // The largest come first, so that the threads end together.
      std::vector<std::size_t> sizes(found.size());
      const std::size_t mean = schedule.annealing.region_nodes;
      for (std::size_t& size : sizes) size = mean / 2 + random.below(mean + 1);
      std::ranges::sort(sizes, std::greater());
      const std::uint64_t seed = random.bits();
      context.parallel_for(found.size(), [&](std::size_t i, int worker) {
        Random own(seed, i);
        if (context.should_stop()) return;
        found[i] = walkers[worker]->anneal(centres[first + i], sizes[i], schedule.annealing, own);
      });
      // Regions may overlap, so each result is judged again on the graph as it then is.
      context.parallel_for(walkers.size(), [&](std::size_t i, int) {
        for (const std::vector<Change>& changes : found) walkers[i]->adopt(changes);
      });
    }
  }
  return walkers[0]->graph();
}

Graph merge(const Problem& problem, const Graph& base, const Graph& other,
            const Objective& objective) {
  std::vector<Edge> differing;
  for (const Graph* graph : {&base, &other}) {
    for (const auto& [a, b, ends] : graph->edges()) {
      if (base.ends(a, b) != other.ends(a, b)) differing.push_back({a, b, kLine});
    }
  }
  const Graph difference(base.names(), differing);
  const std::vector<Node> component = components(difference, kAnyLink);
  std::map<Node, std::vector<Change>> groups;
  for (const auto& [a, b, ends] : difference.edges())
    groups[component[a]].push_back({a, b, other.ends(a, b)});
  Walker walker(problem, base, objective);
  for (const auto& [number, changes] : groups) walker.adopt(changes);
  const Nodes all = problem.variables;
  return objective.cost(other, all) < objective.cost(walker.graph(), all) ? other : walker.graph();
}

}  // namespace sepset
