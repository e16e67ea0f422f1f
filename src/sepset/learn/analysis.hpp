// A whole run: the search, then the bootstrap and the evidence if they are asked for.
#pragma once

#include "sepset/learn/evidence/bootstrap.hpp"
#include "sepset/learn/evidence/evidence.hpp"
#include "sepset/learn/evidence/relations.hpp"
#include "sepset/learn/evidence/resample.hpp"
#include "sepset/learn/evidence/size_intervals.hpp"

namespace sepset {

/// Past this, evidence covers the edges and the pairs with support, and not every pair.
inline constexpr Node kMostPairedNodes = 500;

struct AnalysisOptions {
  std::size_t replicates = 0;
  bool evidence = false;                  ///< For every pair.
  std::vector<std::string> explain = {};  ///< None, or the two nodes of one pair to weigh.
  /// Takes the place of `bootstrap`, to compute the replicates elsewhere.
  std::function<Support(const Dataset&, const LearnOptions&, std::size_t, const Context&)>
      run_replicates = {};
};

struct Analysis {
  /// After a bootstrap, each edge of its diagram has the attribute `support`.
  Learned learned;
  Support support = {};
  std::size_t replicates_asked = 0;
  bool gaussian_replicates = false;  ///< They were drawn from a covariance matrix.
  DrawnUnit drawn = DrawnUnit::rows;
  std::map<Pair, SizeInterval> intervals = {};
  Evidence evidence = {};
  std::vector<Relation> relations = {};  ///< With the evidence for every pair, or a bootstrap.
};

/// A deadline or interrupt stops the search and the bootstrap. The evidence is always completed.
Analysis analyse(const Dataset& data, const LearnOptions& options, const AnalysisOptions& extras,
                 const Context& context = {});

/// From an oracle, or a test or score of the caller's own. These throw if asked for a bootstrap.
Analysis analyse(const Names& names, const LocalScore& score, const LearnOptions& options,
                 const AnalysisOptions& extras, const Context& context = {});
Analysis analyse(const Names& names, const IndependenceTest& test, const LearnOptions& options,
                 const AnalysisOptions& extras, const Context& context = {});

/// Takes in replicates, which may have been computed elsewhere. Call it once.
void add_support(Analysis& analysis, Support support);

}  // namespace sepset
