// Regressions of a response on the first one, two, three... columns of a block, beside other
// columns. A block is a variable's line and its curve terms, or its indicators. All of it comes
// from Cholesky factors of the correlations, without the rows.
#pragma once

#include <functional>

#include "sepset/stats/common/correlations.hpp"

namespace sepset {

struct NestedFits {
  std::size_t block;
  std::size_t others;  ///< How many columns are given.
  /// Entry k is the share of the response's generalized variance, given the others, that the first
  /// k + 1 columns of the block leave.
  std::span<const double> shares_left;
};

/// Each block alone beside the given columns. O(g³) for g of those, and O(g²) for each column of a
/// block.
void fit_each_block(const Correlations& correlations, Nodes response, Nodes given,
                    std::span<const Nodes> blocks,
                    const std::function<void(const NestedFits&)>& visit);

/// Each block in turn, beside the given columns, the whole of the later blocks, and as many columns
/// of each earlier one as `choose` has returned. O(c³) for c columns in all: each half of the
/// blocks is conditioned on the other half once, and then halved again.
void fit_blocks_in_turn(const Correlations& correlations, Nodes response, Nodes given,
                        std::span<const Nodes> blocks,
                        const std::function<std::size_t(const NestedFits&)>& choose);

}  // namespace sepset
