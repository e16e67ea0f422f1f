// Columns that are linear functions of others.
#pragma once

#include "sepset/data/moments.hpp"

namespace sepset {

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
