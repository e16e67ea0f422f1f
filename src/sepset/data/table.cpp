#include "sepset/data/table.hpp"

#include "sepset/run/error.hpp"

namespace sepset {

void require_variables_within_limit(std::size_t count) {
  if (count <= kMostVariables) return;
  fail("{} columns are more than the limit of {}; each column must be one variable", count,
       kMostVariables);
}

}  // namespace sepset
