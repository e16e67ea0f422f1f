// The constants of the default learner, stage by stage. None affects legality or exactness with an
// oracle: they trade accuracy on samples against time. `scripts/benchmark stages` shows what each
// stage gains. The constants of a score stand with that score.
#pragma once

#include <array>
#include <cstddef>

namespace sepset::tuning {

/// Scores closer than this, in log-likelihood, are equal: equivalent graphs differ by rounding.
inline constexpr double kScoreTie = 1e-5;

// Order.

/// Orders improved in each round. The first round has no DAG to start from, and gains little by
/// more.
inline constexpr std::size_t kOrdersPerRound = 4;
inline constexpr std::size_t kOrdersInFirstRound = 2;
inline constexpr std::size_t kMostOrderRounds = 12;
/// Rounds without a gain that end the search.
inline constexpr std::size_t kOrderPatience = 3;
/// The same after a rough score has done most of the work, and the lead of the final score over it,
/// in log-likelihood, that calls for such rounds around a child.
inline constexpr std::size_t kPolishPatience = 2;
inline constexpr double kWideDifference = 100;
/// A DAG is sparse, and has few local optima, if the head of an average arrow has no more parents.
inline constexpr double kFewParents = 4.5;
/// Before these rounds, each child tries all nodes again beside its current parents: once there is
/// a first DAG, and once it has mostly settled.
inline constexpr std::array<std::size_t, 2> kWideningRounds = {1, 4};
/// A round disturbs one patch for so many variables, so that patches seldom overlap.
inline constexpr std::size_t kVariablesPerPatch = 20;
inline constexpr std::size_t kLargestPatch = 7;
/// Passes over the disturbed variables of one order.
inline constexpr int kMostOrderPasses = 12;
/// The bound on the work of the whole search, for each variable, counting at least
/// kFewestBudgetedVariables. Only dense graphs come near it, which would otherwise take hours.
inline constexpr std::size_t kOrderWorkPerVariable = 40'000;
inline constexpr std::size_t kFewestBudgetedVariables = 50;
/// The moves that each idle worker prepares. The further ahead, the more of that is wasted.
inline constexpr std::size_t kNodesAheadPerWorker = 5;
/// Steps in choosing one child's parents. Gains that come from tests could lead in a circle.
inline constexpr int kMostParentSteps = 200;
/// The share by which another parent must gain more to replace one. Gains have single precision.
inline constexpr float kSwapMargin = 1e-4F;
/// Parent sets remembered, of all children together. This bounds memory and changes no result.
inline constexpr std::size_t kMostParentSets = 1'000'000;

// Thin.

/// Sets tried for each edge, where the refinement can undo a wrong removal, and where nothing can.
/// In the latter case each further set is one more chance to part a true edge by luck.
inline constexpr std::size_t kThinningTestsBeforeRefining = 2000;
inline constexpr std::size_t kThinningTestsAlone = 100;

// Retest. A lead is a log of the odds for a triplex.

/// The lead of a triplex of the DAG before its tests, and the most after them. The score has paid
/// for its larger table, and is seldom wrong.
inline constexpr double kDagTriplexLead = 3;
inline constexpr double kMostDagTriplexLead = 10;
/// The lead against a triplex, given the DAG's own separator, that settles a triple.
inline constexpr double kSettlingLead = 2.5;
/// The dependence that two edges should pass on, as a chi-squared statistic, at which tests count
/// half. Each kDependencePerLead of it that fails to show adds 1 to the lead, up to the limit.
inline constexpr double kHalfHeardDependence = 4;
inline constexpr double kDependencePerLead = 20;
inline constexpr double kMostLeadByAbsence = 2;
/// Added to the log odds of the share of overlooked triplexes. Most triples are plainly none, so
/// the share is higher among those that the tests leave in doubt.
inline constexpr double kLeadInDoubt = 1.8;
/// What a triple keeps of its earlier verdict where the tests say nothing.
inline constexpr double kTieLead = 0.1;
/// The estimate of that share: its bound, its start and its steps.
inline constexpr double kLeastOverlookedShare = 1e-5;
inline constexpr double kFirstOverlookedShare = 0.1;
inline constexpr int kShareSteps = 50;
/// The log-likelihood by which it must beat a share of zero, so that one lucky test changes
/// nothing.
inline constexpr double kEvidenceForAnyShare = 2.5;
/// From this share on, the truth is taken for no DAG, and further edges may go.
inline constexpr double kShareBeyondDags = 0.03;
/// Below it, the most degrees of freedom of a test that may remove a further edge.
inline constexpr double kMostPlainDf = 30;
/// The most of an edge's dependence that may be left when any one node completes its separator.
inline constexpr double kMostDependenceLeft = 0.4;

// Walks.

struct Annealing {
  std::size_t region_nodes;  ///< On average; each region draws its own size
  std::size_t moves;         ///< and takes so many moves in proportion.
  double hot;                ///< Its temperature starts within kHeatSpread of this
  double cold;               ///< and falls geometrically to this.
};

inline constexpr double kHeatSpread = 5;
/// The regions of a batch are annealed from the same graph. Small batches leave few regions to
/// share among threads, and large ones lose gains where regions overlap. Their size does not follow
/// the threads, so that those change no result.
inline constexpr std::size_t kBatchesPerRound = 8;
inline constexpr std::size_t kFewestRegionsPerBatch = 2;

/// The share of a walk's moves that restore an edge of the DAG, remove an edge, slide one along a
/// path, and add or remove a chord. The rest change the types of edges.
inline constexpr double kRestoringMoves = 0.03;
inline constexpr double kRemovingMoves = 0.07;
inline constexpr double kSlidingMoves = 0.1;
inline constexpr double kChordMoves = 0.35;

/// For conflicting verdicts, whose weights are near 1, by the types of edge that the class has,
/// less two. Fewer types have fewer ways to disagree.
inline constexpr std::array<Annealing, 3> kConflictAnnealing = {
    {{6, 100, 1, 0.05}, {6, 250, 1, 0.05}, {6, 600, 1, 0.05}}};
inline constexpr std::size_t kConflictRounds = 4;

/// For showing the knowledge's arrows, each of which counts 1.
inline constexpr Annealing kAssumedMarkAnnealing = {6, 1000, 0.5, 0.05};
inline constexpr std::size_t kAssumedMarkRounds = 6;

// Refine. Costs and temperatures are in units of deviance, which is -2 log-likelihood.

/// Hot enough to cross the cost of one edge now and then.
inline constexpr Annealing kRefiningAnnealing = {6, 500, 5, 1.5};
inline constexpr Annealing kProbingAnnealing = {6, 280, 8, 1.5};
/// A missing edge that would raise the cost by less than this casts doubt on its surroundings.
inline constexpr double kNearlyPays = 8;
/// Rounds from the DAG itself, and what they may gain by chance where the truth is a DAG.
inline constexpr std::size_t kProbingRounds = 2;
inline constexpr double kChanceGain = 4;
inline constexpr double kChanceGainPerEdge = 0.01;
/// With fewer, the whole walk takes little time. It then never ends with the probe, which may miss
/// the only place to mend, and all nodes count as tangled.
inline constexpr std::size_t kFewestVariablesToSpare = 25;
/// A node in so many triangles of the best graph so far is tangled.
inline constexpr std::size_t kTrianglesOfATangle = 3;
/// By how much a move's rough rise may exceed what is allowed, and the move still be fitted in
/// full: the first always, and the second weighed like the fit.
inline constexpr double kRoughMargin = 10;
inline constexpr double kRoughMarginOfFit = 10;
/// The same at a tangled node, where the way out often leads through graphs that fit badly. Their
/// rough fit is far from their best.
inline constexpr double kTangledMargin = 300;
/// What a `--` or `<->` edge costs more than an arrow, so that ties and near ties go to arrows.
inline constexpr double kSymmetricEdgeCost = 3;
/// A component with more edges than this takes noticeably longer to fit, and gets fewer moves.
inline constexpr double kOrdinaryComponentEdges = 36;

/// An attempt first weighs the fit as if there were only `first_rows` rows, where weak edges cannot
/// patch over a misplaced strong one. Different attempts get different parts of the graph right.
struct Attempt {
  bool from_thinned;  ///< Otherwise it starts from the DAG.
  double first_rows;
};
inline constexpr std::array<Attempt, 8> kRefiningAttempts = {{{true, 200},
                                                              {true, 500},
                                                              {false, 200},
                                                              {true, 350},
                                                              {true, 700},
                                                              {true, 200},
                                                              {true, 500},
                                                              {true, 350}}};
/// It then goes on with this many rows, and then with all.
inline constexpr double kMiddleRows = 1200;
/// Further attempts are made only with more rows than that, while this share of nodes is tangled.
inline constexpr std::size_t kUsualAttempts = 5;
inline constexpr double kStuckShare = 0.1;

struct Rounds {
  std::size_t everywhere = 0;
  std::size_t where_disputed = 0;  ///< Where the attempts came to different ends.
  std::size_t where_tangled = 0;
};
inline constexpr Rounds kFirstRounds = {.everywhere = 2, .where_tangled = 1};
inline constexpr Rounds kMiddleRounds = {.everywhere = 1, .where_tangled = 1};
inline constexpr Rounds kAllRowsRounds = {.everywhere = 1};
/// Rounds on the graph that merges the attempts.
inline constexpr Rounds kFinalRounds = {.where_disputed = 2, .where_tangled = 1};

}  // namespace sepset::tuning
