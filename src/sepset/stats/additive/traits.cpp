#include "sepset/stats/additive/traits.hpp"

#include <cmath>
#include <optional>

namespace sepset {
namespace {

constexpr std::size_t kMostTraitColumns = 1000;

struct Reading {
  Matrix matrix;
  Values efficiencies;
  double density = 0;  // grows with the number of partial correlations that are not zero
};

std::optional<Reading> reading_with(const Correlations& correlations, const Values& reliabilities) {
  const std::size_t size = reliabilities.size();
  Reading reading{Matrix(size, size), Values(size)};
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      reading.matrix[i][j] =
          i == j ? 1 : correlations[i][j] / std::sqrt(reliabilities[i] * reliabilities[j]);
  }
  Cholesky factor;
  factor.factor(reading.matrix);
  if (!factor.full_rank()) return std::nullopt;
  Matrix inverse;
  factor.invert(inverse);
  for (std::size_t i = 0; i < size; ++i) {
    double error = 0;
    for (std::size_t j = 0; j < size; ++j)
      error += (1 / reliabilities[j] - 1) * inverse[i][j] * inverse[i][j] / inverse[i][i];
    reading.efficiencies[i] = 1 / (1 + error);
    for (std::size_t j = 0; j < i; ++j) {
      const double z_squared = static_cast<double>(correlations.rows) * reading.efficiencies[i] *
                               reading.efficiencies[j] * inverse[i][j] * inverse[i][j] /
                               (inverse[i][i] * inverse[j][j]);
      reading.density += -std::expm1(-z_squared / 8);
    }
  }
  return reading;
}

}  // namespace

Values correct_to_traits(Correlations& correlations, const Values& reliabilities) {
  const std::size_t size = reliabilities.size();
  if (size < 3 || size > kMostTraitColumns || std::ranges::min(reliabilities) == 1) return {};
  const std::optional<Reading> traits = reading_with(correlations, reliabilities);
  const std::optional<Reading> answers = reading_with(correlations, Values(size, 1));
  if (!traits || !answers || traits->density >= answers->density) return {};
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      if (i != j) correlations.matrix[i][j] = traits->matrix[i][j];
    }
  }
  return traits->efficiencies;
}

}  // namespace sepset
