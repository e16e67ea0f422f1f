// What tests say about the unshielded triples in and near a learned DAG, as log odds for a triplex.
//
// A triple a, b, c is judged by testing a and c given a small separator, without b and with it. The
// strength of its two edges tells how much dependence one of those tests should show. If that is
// little, the tests count for little. If it is much, its absence speaks for a triplex, since the
// test without b is the more powerful. Two paths that cancel look like a triplex too, so the DAG's
// own separator is asked first, and settles the matter if it clearly needs b.
//
// The prior odds come from the data, as in empirical Bayes: EM (Dempster, Laird and Rubin 1977)
// estimates the share of the DAG's other triples that are in truth triplexes. Where the truth is a
// DAG that share is near zero, and only overwhelming evidence overrules the score. The DAG's own
// triplexes start with a lead instead, and are tested only when verdicts are asked for.
//
// Cost: two tests and one separator for most triples, and a bounded number of tests for the rest.
#pragma once

#include <array>

#include "sepset/learn/search/verdicts.hpp"

namespace sepset {

class TriplexEvidence {
 public:
  /// Tests the DAG's triples. Both arguments must outlive this.
  TriplexEvidence(const Problem& problem, const Graph& dag);

  /// The estimated share of triplexes among the unshielded triples that are none in the DAG.
  double overlooked_share() const { return share_; }

  /// Whether any of those triples is more likely a triplex than not.
  bool overrules_dag() const { return overrules_dag_; }

  /// On the unshielded triples of a part of the DAG's skeleton. `earlier` breaks ties.
  Verdicts verdicts(const Graph& skeleton, const TriplexVerdict& earlier);

 private:
  using Triple = std::array<Node, 3>;

  void test_new_triples(const Verdicts& triples);
  bool is_dag_triplex(Node a, Node b, Node c) const;
  double prior_lead() const;

  const Problem& problem_;
  const Graph& dag_;
  std::map<Triple, double> leads_;  // by the tests alone
  double share_ = 0;
  bool overrules_dag_ = false;
};

}  // namespace sepset
