#include "sepset/stats/regimes/target_score.hpp"

namespace sepset {
namespace {

constexpr double kCostOfAnIdleParent = 10;

}  // namespace

TargetScore::TargetScore(std::vector<Part> parts, std::vector<Node> part_of)
    : parts_(std::move(parts)), part_of_(std::move(part_of)) {
  std::vector<Part> rough = parts_;
  for (Part& part : rough) {
    if (part.score->rough() == nullptr) return;
    part.score = {part.score, part.score->rough()};
  }
  if (!rough.empty()) rough_ = std::make_unique<TargetScore>(std::move(rough), part_of_);
}

double TargetScore::value(Node child, Nodes parents, Nodes present) const {
  if (part_of_[child] == kNoNode) return -kCostOfAnIdleParent * static_cast<double>(parents.size());
  const auto& [score, constant] = parts_[part_of_[child]];
  if (constant.empty()) return score->value(child, parents, present);
  const NodeSet varying = subtract(parents, constant);
  return score->value(child, varying, subtract(present, constant)) -
         kCostOfAnIdleParent * static_cast<double>(parents.size() - varying.size());
}

void TargetScore::gains_by(Gains method, Node child, Nodes parents, Nodes candidates,
                           std::span<double> gains) const {
  std::ranges::fill(gains, -kCostOfAnIdleParent);
  if (part_of_[child] == kNoNode) return;
  const Part& part = parts_[part_of_[child]];
  const LocalScore& score = *part.score;
  if (part.constant.empty()) return (score.*method)(child, parents, candidates, gains);
  const NodeSet varying = subtract(parents, part.constant);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!contains(part.constant, candidates[i]))
      (score.*method)(child, varying, candidates.subspan(i, 1), gains.subspan(i, 1));
  }
}

void TargetScore::gains(Node child, Nodes parents, Nodes candidates,
                        std::span<double> gains) const {
  gains_by(&LocalScore::gains, child, parents, candidates, gains);
}

void TargetScore::positive_gains(Node child, Nodes parents, Nodes candidates,
                                 std::span<double> gains) const {
  gains_by(&LocalScore::positive_gains, child, parents, candidates, gains);
}

// Turning an edge round changes this score, so even a sparse DAG has traps.
ScoreTraits TargetScore::traits() const {
  ScoreTraits all;
  for (const Part& part : parts_) {
    const ScoreTraits own = part.score->traits();
    all.breadth = std::min(all.breadth, own.breadth);
    all.bias = std::max(all.bias, own.bias);
    all.reads_rows = all.reads_rows || own.reads_rows;
  }
  return all;
}

std::vector<Pair> TargetScore::unconfirmed(const Graph& dag) const {
  std::vector<Pair> pairs;
  for (Node part = 0; part < std::ssize(parts_); ++part) {
    for (const auto& [a, b] : parts_[part].score->unconfirmed(dag)) {
      if (part_of_[dag.ends(a, b) == kArrow ? b : a] == part) pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

double TargetScore::log_bayes_factor(Node child, Nodes others, Node parent) const {
  if (part_of_[child] == kNoNode) return 0;
  const auto& [score, constant] = parts_[part_of_[child]];
  if (contains(constant, parent)) return 0;
  return score->log_bayes_factor(child, subtract(others, constant), parent);
}

double TargetScore::observed_share(Node v) const {
  double most = 0;
  double least = 1;
  for (const Part& part : parts_) {
    most = std::max(most, part.score->observed_share(v));
    least = std::min(least, part.score->observed_share(v));
  }
  return least == 1 ? 1 : std::midpoint(least, most);
}

}  // namespace sepset
