#include "sepset/simulate/weights.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"

namespace sepset {

EdgeWeights edge_weights(const Diagram& diagram) {
  EdgeWeights weights;
  for (const auto& [edge, attributes] : diagram.edge_attributes) {
    const auto beta = attributes.find("beta");
    if (beta == attributes.end()) continue;
    const std::optional<double> weight = parse_number(trim(beta->second));
    if (!weight || !std::isfinite(*weight)) {
      fail("the weight `beta` of {} must be a finite number, not '{}'",
           diagram.graph.describe(edge), beta->second);
    }
    weights[edge] = *weight;
  }
  return weights;
}

}  // namespace sepset
