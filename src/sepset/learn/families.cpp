#include "sepset/learn/families.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostFamilies = 1'000'000;  // of all children together

void sort_steps(std::vector<Family::Step>& steps) {
  std::sort(steps.begin(), steps.end(), [](const Family::Step& x, const Family::Step& y) {
    return std::tie(y.gain, x.add, x.drop) < std::tie(x.gain, y.add, y.drop);
  });
}

// The step to each candidate, whatever it gains.
std::vector<Family::Step> steps_to(const LocalScore& score, Node child, Nodes parents,
                                   Nodes candidates, double least) {
  thread_local std::vector<double> gains;
  gains.resize(candidates.size());
  score.gains(child, parents, candidates, gains);
  std::vector<Family::Step> steps;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (gains[i] > least) steps.push_back({static_cast<float>(gains[i]), candidates[i], kNoNode});
  }
  sort_steps(steps);
  return steps;
}

}  // namespace

Families::Families(const Problem& problem, const LocalScore& score)
    : problem_(problem),
      score_(score),
      candidates_(problem.names.size()),
      shelves_(problem.names.size()) {
  const Nodes variables = problem.variables;
  problem.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    problem.context.progress("scoring pairs", i, variables.size());
    if (problem.context.should_stop()) return;
    const Node child = variables[i];
    NodeSet& candidates = candidates_[child] = without(problem.variables, child);
    if (candidates.size() <= score.breadth()) return;
    std::vector<Node> best;
    for (const Family::Step& step : steps_to(score, child, {}, candidates, -INFINITY)) {
      if (best.size() < score.breadth()) best.push_back(step.add);
    }
    candidates = to_set(std::move(best));
  });
}

void Families::widen(const std::vector<NodeSet>& parents) {
  const Nodes variables = problem_.variables;
  std::vector<std::vector<Node>> extra(parents.size());
  problem_.context.parallel_for(variables.size(), [&](std::size_t i, int) {
    if (problem_.context.should_stop()) return;
    const Node child = variables[i];
    const NodeSet others = subtract(variables, with(candidates_[child], child));
    for (const Family::Step& step : steps_to(score_, child, parents[child], others, 0)) {
      if (extra[child].size() < score_.breadth() / 2) extra[child].push_back(step.add);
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
  for (const Node child : variables) {
    NodeSet wider = unite(candidates_[child], to_set(extra[child]));
    if (wider.size() > candidates_[child].size()) shelves_[child].families.clear();
    candidates_[child] = std::move(wider);
  }
}

FamilyPtr Families::find(Node child, std::uint64_t hash) {
  Shelf& shelf = shelves_[child];
  const std::lock_guard guard(shelf.lock);
  const auto entry = shelf.families.find(hash);
  return entry == shelf.families.end() ? nullptr : entry->second;
}

FamilyPtr Families::get(Node child, const NodeSet& parents) {
  const std::uint64_t hash = family_hash(child, parents);
  if (FamilyPtr known = find(child, hash)) return known;
  const auto family = std::make_shared<Family>();
  family->child = child;
  family->parents = parents;
  family->value = score_.value(child, parents);
  if (parents.size() <= problem_.max_depth) {
    family->additions_ = steps_to(score_, child, parents, subtract(candidates_[child], parents), 0);
  }
  Shelf& shelf = shelves_[child];
  const std::lock_guard guard(shelf.lock);
  if (shelf.families.size() > kMostFamilies / shelves_.size()) shelf.families.clear();
  return shelf.families.emplace(hash, family).first->second;
}

FamilyPtr Families::after(const Family& family, const Family::Step& step) {
  const bool adds = step.add != kNoNode;
  const std::uint64_t hash = family_hash(family.child, family.parents) +
                             (adds ? mix(step.add) : 0) -
                             (step.drop != kNoNode ? mix(step.drop) : 0);
  if (FamilyPtr known = find(family.child, hash)) return known;
  const NodeSet kept = without(family.parents, step.drop);
  return get(family.child, adds ? with(kept, step.add) : kept);
}

// Without one parent, the family's additions tell both whether that parent earns its place and
// which nodes would do better in it.
const std::vector<Family::Step>& Families::revisions(const Family& family) {
  std::call_once(family.reviewed_, [&] {
    constexpr float kTie = 1e-4F;

    for (const Node parent : family.parents) {
      const FamilyPtr smaller = after(family, {0, kNoNode, parent});
      const std::vector<Family::Step>& steps = smaller->additions_;
      const auto own =
          std::find_if(steps.begin(), steps.end(), [&](auto& s) { return s.add == parent; });
      if (own == steps.end()) {
        family.revisions_.push_back(
            {static_cast<float>(smaller->value - family.value), kNoNode, parent});
        continue;
      }
      family.toll_ += std::min<double>(score_.bias(), own->gain / 2);
      for (auto step = steps.begin(); step->gain > own->gain * (1 + kTie); ++step) {
        family.revisions_.push_back({step->gain - own->gain, step->add, parent});
      }
    }
    sort_steps(family.revisions_);

    for (const auto* steps : {&family.additions_, &std::as_const(family.revisions_)}) {
      for (const Family::Step& step : *steps) {
        if (step.add == kNoNode) continue;
        family.wanted_[step.add / 64 % family.wanted_.size()] |= std::uint64_t{1} << step.add % 64;
      }
    }
  });
  return family.revisions_;
}

}  // namespace sepset
