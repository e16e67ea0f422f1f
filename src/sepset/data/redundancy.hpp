// Columns that others determine. Both searches work on a small sketch of each column, made in one
// pass, and confirm what they find on the rows themselves.
#pragma once

#include "sepset/data/moments.hpp"

namespace sepset {

/// Groups of columns, none constant, that are equal after a change of units or of labels, and miss
/// the same rows. The order is that of `nodes`.
std::vector<std::vector<Node>> duplicate_columns(const Dataset& data, Nodes nodes,
                                                 const std::vector<Moments>& moments,
                                                 const Context& context = {});

struct Collinearity {
  Node node;
  std::vector<Node> terms;
};

/// Numbers or numbered categories of which earlier ones explain all but about a millionth of the
/// variance: Gram-Schmidt on a CountSketch (Clarkson and Woodruff 2013) of up to 5000 complete
/// rows. With more than 200 columns, or too few rows for all, each is compared only with its
/// neighbours in `nodes`.
std::vector<Collinearity> collinear_columns(const Dataset& data, Nodes nodes,
                                            const std::vector<Moments>& moments,
                                            const Context& context = {});

}  // namespace sepset
