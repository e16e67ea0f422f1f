// The score for interventions with known targets (Cooper and Yoo 1999; Hauser and Bühlmann 2012):
// a child is scored only on the rows of the regimes that left it alone. In the other rows it does
// not depend on its parents, so they add the same to every graph.
//
// Cost: that of the model's own score. There is one model for each distinct set of rows.
#pragma once

#include <memory>

#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class TargetScore : public LocalScore {
 public:
  struct Part {
    std::shared_ptr<const LocalScore> score;
    NodeSet constant;  ///< On the part's rows.
  };

  /// A child whose part is kNoNode gets no parents.
  TargetScore(std::vector<Part> parts, std::vector<Node> part_of);

  double value(Node child, Nodes parents, Nodes present) const override;
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override;
  void positive_gains(Node child, Nodes parents, Nodes candidates,
                      std::span<double> gains) const override;
  ScoreTraits traits() const override;
  std::vector<Pair> unconfirmed(const Graph& dag) const override;
  double log_bayes_factor(Node child, Nodes others, Node parent) const override;
  const LocalScore* rough() const override { return rough_.get(); }
  double observed_share(Node v) const override;

 private:
  using Gains = void (LocalScore::*)(Node, Nodes, Nodes, std::span<double>) const;

  void gains_by(Gains method, Node child, Nodes parents, Nodes candidates,
                std::span<double> gains) const;

  std::vector<Part> parts_;
  std::vector<Node> part_of_;
  std::unique_ptr<TargetScore> rough_;
};

}  // namespace sepset
