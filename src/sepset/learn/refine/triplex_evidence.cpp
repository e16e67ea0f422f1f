#include "sepset/learn/refine/triplex_evidence.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/learn/refine/thinning.hpp"
#include "sepset/learn/search/tuning.hpp"

namespace sepset {
namespace {

// Squared correlations multiply along a path, and -2 log p is about the rows times one of them.
double dependence_passed_on(const Problem& problem, Node a, Node b, Node c, Nodes given) {
  const TestResult first = problem.test.test(a, b, given);
  const TestResult second = problem.test.test(c, b, given);
  const auto rows = static_cast<double>(std::max<std::size_t>({first.rows, second.rows, 1}));
  return std::min(-2 * first.log_p, rows) * std::min(-2 * second.log_p, rows) / rows;
}

double lead_by_small_separator(const Problem& problem, const Graph& dag, Node a, Node b, Node c) {
  const std::optional<ExtraEdge> parted =
      find_separator(problem, dag, {.most_tests = tuning::kThinningTestsAlone}, a, c);
  if (!parted) return 0;
  const std::optional<double> lead = triplex_lead(problem, a, b, c, parted->given);
  if (!lead) return 0;
  const double expected = dependence_passed_on(problem, a, b, c, without(parted->given, b));
  if (expected <= 0) return 0;
  const double by_absence =
      std::min(expected / tuning::kDependencePerLead, tuning::kMostLeadByAbsence);
  return (*lead + by_absence) * expected / (expected + tuning::kHalfHeardDependence);
}

// One further triple that is no triplex keeps the estimate below 1.
double share_of_triplexes(const std::vector<double>& leads) {
  double share = tuning::kFirstOverlookedShare;
  for (int step = 0; step < tuning::kShareSteps; ++step) {
    double expected = 0;
    for (const double lead : leads) expected += share / (share + (1 - share) * std::exp(-lead));
    share =
        std::max(expected / static_cast<double>(leads.size() + 1), tuning::kLeastOverlookedShare);
  }
  double log_ratio = 0;
  for (const double lead : leads) log_ratio += std::log(1 - share + share * std::exp(lead));
  return log_ratio > tuning::kEvidenceForAnyShare ? share : tuning::kLeastOverlookedShare;
}

}  // namespace

TriplexEvidence::TriplexEvidence(const Problem& problem, const Graph& dag)
    : problem_(problem), dag_(dag) {
  Verdicts others = list_verdicts(dag, triplexes_of(dag));
  std::erase_if(others, [](const Verdict& v) { return v.triplex; });
  test_new_triples(others);
  std::vector<double> leads;
  leads.reserve(leads_.size());
  for (const auto& [triple, lead] : leads_) leads.push_back(lead);
  share_ = share_of_triplexes(leads);
  overrules_dag_ = std::ranges::any_of(leads, [&](double lead) { return lead + prior_lead() > 0; });
}

Verdicts TriplexEvidence::verdicts(const Graph& skeleton, const TriplexVerdict& earlier) {
  Verdicts verdicts = list_verdicts(skeleton, earlier);
  test_new_triples(verdicts);
  for (Verdict& v : verdicts) {
    double lead = leads_.at({v.a, v.b, v.c});
    if (is_dag_triplex(v.a, v.b, v.c)) {
      lead = std::min(lead + tuning::kDagTriplexLead, tuning::kMostDagTriplexLead);
    } else if (dag_.adjacent(v.a, v.c)) {
      lead += v.triplex ? tuning::kTieLead : -tuning::kTieLead;
    } else {
      lead += prior_lead();
    }
    v = verdict_by_lead(v.a, v.b, v.c, lead);
  }
  return verdicts;
}

void TriplexEvidence::test_new_triples(const Verdicts& triples) {
  std::vector<std::pair<const Triple, double>*> fresh;
  for (const Verdict& v : triples) {
    const auto [entry, is_new] = leads_.try_emplace({v.a, v.b, v.c}, 0);
    if (is_new) fresh.push_back(&*entry);
  }
  const Context& context = problem_.context;
  std::vector statements(context.workers(),
                         PairwiseStatements(dag_, GraphClass::dag, problem_.time().past()));
  context.parallel_for(fresh.size(), [&](std::size_t i, int worker) {
    context.progress("testing triples", i, fresh.size());
    if (context.should_stop()) return;
    const auto [a, b, c] = fresh[i]->first;
    std::optional<double> own;
    if (!dag_.adjacent(a, c) && !is_dag_triplex(a, b, c))
      own = triplex_lead(problem_, a, b, c, statements[worker].short_separator(a, c));
    fresh[i]->second = own && *own < -tuning::kSettlingLead
                           ? *own
                           : lead_by_small_separator(problem_, dag_, a, b, c);
  });
}

bool TriplexEvidence::is_dag_triplex(Node a, Node b, Node c) const {
  return !dag_.adjacent(a, c) && dag_.ends(a, b) == kArrow && dag_.ends(c, b) == kArrow;
}

double TriplexEvidence::prior_lead() const {
  return std::min(std::log(share_ / (1 - share_)) + tuning::kLeadInDoubt, -tuning::kTieLead);
}

}  // namespace sepset
