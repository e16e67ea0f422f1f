#include "sepset/learn/order/parent_sets.hpp"

#include "sepset/run/idle_workers.hpp"

namespace sepset {
namespace {

constexpr float kRequiredGain = 1e30F;
constexpr std::size_t kLeastSharedCandidates = 4;

void sort_steps(std::vector<ParentSet::Step>& steps) {
  std::sort(steps.begin(), steps.end(), [](const ParentSet::Step& x, const ParentSet::Step& y) {
    return std::tie(y.gain, x.add, x.drop) < std::tie(x.gain, y.add, y.drop);
  });
}

}  // namespace

// The steps that gain more than `least`. One that the knowledge requires outweighs all others.
std::vector<ParentSet::Step> ParentSets::steps_to(Node child, Nodes parents, Nodes candidates,
                                                  double least) const {
  thread_local std::vector<double> gains;
  gains.assign(candidates.size(), -INFINITY);
  if (parents.size() <= problem_.max_depth) {
    const std::size_t count = candidates.size();
    const std::size_t parts =
        traits_.reads_rows
            ? std::clamp<std::size_t>(count / kLeastSharedCandidates, 1, idle_workers() + 1)
            : 1;
    const auto score_part = [&, all = std::span(gains)](std::size_t i) {
      const std::size_t first = i * count / parts;
      const Nodes part = candidates.subspan(first, (i + 1) * count / parts - first);
      if (least < 0) {
        score_.gains(child, parents, part, all.subspan(first, part.size()));
      } else {
        score_.positive_gains(child, parents, part, all.subspan(first, part.size()));
      }
    };
    parts == 1 ? score_part(0) : share_with_idle_workers(parts, score_part);
  }
  const bool free = problem_.knowledge.empty();
  thread_local std::vector<ParentSet::Step> steps;
  steps.clear();
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!free && !problem_.may_part(child, candidates[i])) {
      steps.push_back({kRequiredGain, candidates[i], kNoNode});
    } else if (gains[i] > least) {
      steps.push_back({static_cast<float>(gains[i]), candidates[i], kNoNode});
    }
  }
  sort_steps(steps);
  return steps;
}

// A parent that is mostly missing would leave too few rows to judge the child's other parents.
NodeSet ParentSets::eligible(Node child) const {
  NodeSet nodes = without(problem_.variables, child);
  if (complete_ && problem_.knowledge.empty()) return nodes;
  std::erase_if(nodes, [&](Node v) {
    return !problem_.knowledge.allows(v, child, kArrow) ||
           (5 * score_.observed_share(v) < score_.observed_share(child) &&
            problem_.may_part(v, child));
  });
  return nodes;
}

double ParentSets::gain(std::span<const ParentSet* const> before,
                        std::span<const ParentSet* const> after) const {
  NodeSet present;
  for (std::size_t i = 0; i < before.size() && !complete_; ++i) {
    if (before[i]->parents == after[i]->parents) continue;
    present = with(unite(present, unite(before[i]->parents, after[i]->parents)), before[i]->child);
  }
  const auto merit = [&](const ParentSet& set) {
    return (complete_ ? value(set) : score_.value(set.child, set.parents, present)) -
           set.bias_penalty_;
  };
  double sum = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i]->parents != after[i]->parents) sum += merit(*after[i]) - merit(*before[i]);
  }
  return sum;
}

ParentSets::ParentSets(const Problem& problem, const LocalScore& score, std::size_t breadth)
    : problem_(problem),
      score_(score),
      complete_(score.incomplete_among(problem.variables).empty()),
      traits_(score.traits()),
      candidates_(problem.names.size()),
      tables_(problem.names.size()) {
  const Nodes variables = problem.variables;
  problem.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    problem.context.progress("scoring pairs", i, variables.size());
    const Node child = variables[i];
    NodeSet& candidates = candidates_[child] = eligible(child);
    if (candidates.size() <= breadth) return;
    std::vector<Node> best = intersect(candidates, problem.knowledge.partners(child));
    if (breadth > 0 && !problem.context.should_stop()) {
      for (const ParentSet::Step& step : steps_to(child, {}, candidates, -INFINITY)) {
        if (best.size() < breadth) best.push_back(step.add);
      }
    }
    candidates = to_set(std::move(best));
  });
}

void ParentSets::forget() {
  problem_.context.parallel_for(tables_.size(), [&](std::size_t v, int) { tables_[v].clear(); });
}

void ParentSets::widen(const std::vector<NodeSet>& parents) {
  const Nodes variables = problem_.variables;
  std::vector<std::vector<Node>> extra(parents.size());
  problem_.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    if (problem_.context.should_stop()) return;
    const Node child = variables[i];
    extra[child] = parents[child];
    const NodeSet others = subtract(eligible(child), unite(candidates_[child], parents[child]));
    for (const ParentSet::Step& step : steps_to(child, parents[child], others, 0)) {
      if (extra[child].size() < parents[child].size() + traits_.breadth / 2)
        extra[child].push_back(step.add);
    }
  });
  // A parent's child, and the child's other parents, are needed to turn that edge round.
  for (const Node child : variables) {
    for (const Node parent : parents[child]) {
      extra[parent].push_back(child);
      for (const Node other : parents[child]) {
        if (other != parent) extra[parent].push_back(other);
      }
    }
  }
  problem_.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    const Node child = variables[i];
    NodeSet wider = unite(candidates_[child], intersect(to_set(extra[child]), eligible(child)));
    if (wider.size() > candidates_[child].size()) tables_[child].clear();
    candidates_[child] = std::move(wider);
  });
}

ParentSets::Table::Slot& ParentSets::Table::slot_of(std::uint64_t hash) {
  std::size_t at = hash & (slots_.size() - 1);
  while (slots_[at].second && slots_[at].first != hash) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

ParentSetPtr ParentSets::Table::find(std::uint64_t hash) {
  const std::lock_guard guard(lock);
  return slot_of(hash).second;
}

ParentSetPtr ParentSets::Table::add(std::uint64_t hash, ParentSetPtr set, std::size_t most) {
  const std::lock_guard guard(lock);
  if (count_ > most) clear();
  if (2 * ++count_ > slots_.size()) {
    for (Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.second) slot_of(old.first) = std::move(old);
    }
  }
  Slot& slot = slot_of(hash);
  if (!slot.second) slot = {hash, std::move(set)};
  return slot.second;
}

void ParentSets::Table::clear() {
  std::ranges::fill(slots_, Slot{});
  count_ = 0;
}

// Valid until this thread's next call.
Nodes ParentSets::other_candidates(Node child, Nodes parents) const {
  thread_local NodeSet others;
  others.resize(candidates_[child].size());
  return {others.begin(),
          std::ranges::set_difference(candidates_[child], parents, others.begin()).out};
}

ParentSetPtr ParentSets::get(Node child, NodeSet parents) {
  const std::uint64_t hash = parent_set_hash(child, parents);
  if (ParentSetPtr known = tables_[child].find(hash)) return known;
  const auto set = std::make_shared<ParentSet>();
  set->child = child;
  set->additions_ = steps_to(child, parents, other_candidates(child, parents), 0);
  set->parents = std::move(parents);
  return tables_[child].add(hash, set, tuning::kMostParentSets / tables_.size());
}

ParentSetPtr ParentSets::after(const ParentSet& set, const ParentSet::Step& step) {
  const bool adds = step.add != kNoNode;
  const std::uint64_t hash = parent_set_hash(set.child, set.parents) + (adds ? mix(step.add) : 0) -
                             (step.drop != kNoNode ? mix(step.drop) : 0);
  if (ParentSetPtr known = tables_[set.child].find(hash)) return known;
  NodeSet parents;
  parents.reserve(set.parents.size() + 1);
  std::ranges::remove_copy(set.parents, std::back_inserter(parents), step.drop);
  return get(set.child, adds ? with(std::move(parents), step.add) : std::move(parents));
}

// Without one parent, the parent set's additions tell both whether that parent earns its place and
// which nodes would do better in it.
void ParentSets::find_rivals(const ParentSet& set, std::vector<LocalScore::Rival>& rivals) {
  if (set.parents.empty() ||
      (set.parents.size() - 1 <= problem_.max_depth &&
       score_.rivals(set.child, set.parents, other_candidates(set.child, set.parents), rivals)))
    return;
  for (const Node parent : set.parents) {
    const ParentSetPtr smaller = after(set, {0, kNoNode, parent});
    const std::vector<ParentSet::Step>& steps = smaller->additions_;
    const auto own = std::ranges::find(steps, parent, &ParentSet::Step::add);
    if (own == steps.end()) {
      const double gain = score_.gain(set.child, smaller->parents, parent);
      rivals.push_back({parent, parent, gain < 0 ? gain : 0});
      continue;
    }
    rivals.push_back({parent, parent, own->gain});
    for (auto step = steps.begin(); step != own; ++step)
      rivals.push_back({parent, step->add, step->gain});
  }
}

void ParentSets::review(const ParentSet& set) {
  thread_local std::vector<LocalScore::Rival> rivals;
  rivals.clear();
  find_rivals(set, rivals);
  std::vector<ParentSet::Step> revisions;
  double bias_penalty = 0;
  float own = 0;
  for (const auto& [parent, node, exact_gain] : rivals) {
    const auto gain = static_cast<float>(exact_gain);
    if (node == parent) {
      own = problem_.may_part(parent, set.child) ? gain : kRequiredGain;
      if (own <= 0) revisions.push_back({-own, kNoNode, parent});
      bias_penalty += std::clamp<double>(own / 2, 0, traits_.bias);
      continue;
    }
    // Gains on different rows cannot be compared.
    if (own > 0 && gain > own * (1 + tuning::kSwapMargin) &&
        (complete_ || (score_.observed_share(node) == 1 && score_.observed_share(parent) == 1)))
      revisions.push_back({gain - own, node, parent});
  }
  sort_steps(revisions);
  const double value = complete_ ? score_.value(set.child, set.parents, {}) : NAN;

  const std::lock_guard guard(tables_[set.child].lock);
  if (set.reviewed_) return;
  set.value_ = value;
  set.bias_penalty_ = bias_penalty;
  set.revisions_ = std::move(revisions);
  for (const auto* steps : {&set.additions_, &std::as_const(set.revisions_)}) {
    for (const ParentSet::Step& step : *steps) {
      if (step.add == kNoNode) continue;
      set.wanted_[step.add / 64 % set.wanted_.size()] |= std::uint64_t{1} << step.add % 64;
    }
  }
  set.reviewed_.store(true, std::memory_order_release);
}

}  // namespace sepset
