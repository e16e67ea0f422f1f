#include "sepset/stats/additive/beside_labels.hpp"

namespace sepset {
namespace {

bool are_labels(Nodes labels, Node x, Nodes others) {
  return contains(labels, x) &&
         std::ranges::all_of(others, [&](Node v) { return contains(labels, v); });
}

// Calls answer(by_tables, some of ys, their results) for the labels among ys, and for the others.
template <class Result, class Answer>
void answer_in_two_parts(Nodes labels, Nodes ys, std::span<Result> results, Answer&& answer) {
  for (const bool by_tables : {true, false}) {
    std::vector<Node> part;
    std::ranges::copy_if(ys, std::back_inserter(part),
                         [&](Node y) { return contains(labels, y) == by_tables; });
    if (part.empty()) continue;
    std::vector<Result> found(part.size());
    answer(by_tables, part, found);
    for (std::size_t i = 0, next = 0; i < ys.size(); ++i) {
      if (contains(labels, ys[i]) == by_tables) results[i] = found[next++];
    }
  }
}

}  // namespace

// The table of the labels among the parents, plus what the other parents add to their regression.
double ScoreBesideLabels::value(Node child, Nodes parents, Nodes present) const {
  const double whole = regression_->value(child, parents, present);
  if (!contains(labels_, child)) return whole;
  const NodeSet tabled = intersect(parents, labels_);
  return tables_.value(child, tabled, intersect(present, labels_)) + whole -
         regression_->value(child, tabled, present);
}

void ScoreBesideLabels::gains(Node child, Nodes parents, Nodes candidates,
                              std::span<double> gains) const {
  if (!are_labels(labels_, child, parents))
    return regression_->gains(child, parents, candidates, gains);
  answer_in_two_parts(labels_, candidates, gains,
                      [&](bool by_tables, Nodes part, std::span<double> found) {
                        const LocalScore* score = by_tables ? &tables_ : regression_.get();
                        score->gains(child, parents, part, found);
                      });
}

void ScoreBesideLabels::positive_gains(Node child, Nodes parents, Nodes candidates,
                                       std::span<double> result) const {
  if (are_labels(labels_, child, parents)) return gains(child, parents, candidates, result);
  regression_->positive_gains(child, parents, candidates, result);
}

double ScoreBesideLabels::log_bayes_factor(Node child, Nodes others, Node parent) const {
  return are_labels(labels_, child, others) && contains(labels_, parent)
             ? tables_.log_bayes_factor(child, others, parent)
             : INFINITY;
}

ScoreTraits ScoreBesideLabels::traits() const {
  return {.breadth = 24, .bias = tables_.traits().bias};
}

void TestBesideLabels::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  if (!are_labels(labels_, x, given)) return regression_.test_each(x, given, ys, results);
  answer_in_two_parts(labels_, ys, results,
                      [&](bool by_tables, Nodes part, std::span<TestResult> found) {
                        const IndependenceTest* test = by_tables ? &tables_ : &regression_;
                        test->test_each(x, given, part, found);
                      });
}

}  // namespace sepset
