#include "sepset/stats/additive/curve_terms.hpp"

#include <cmath>

namespace sepset {

std::size_t curve_terms_for(std::size_t rows) {
  if (rows < 50) return 0;
  return rows < 200 ? 2 : (rows < 1000 ? 4 : (rows < 8000 ? 6 : 8));
}

std::vector<Values> curve_terms(const Values& line, const Values& scores, std::size_t count,
                                const Values& first_term) {
  constexpr double kWidth = 2;       // of the stretch of scores on which the functions vary
  constexpr double kStraight = 3.5;  // from where the square goes on as a line
  constexpr double kLeastNewShare = 1e-6;
  const std::size_t rows = line.size();
  Values present(rows);
  for (std::size_t r = 0; r < rows; ++r) present[r] = std::isnan(line[r]) ? 0 : 1;
  const double observed = sum_of_products(present, present);
  std::vector<Values> basis{present, zero_filled(line)};
  const auto add = [&](Values term) {
    term = zero_filled(std::move(term));
    const double before = sum_of_products(term, term);
    for (const Values& earlier : basis)
      add_multiple(term, -sum_of_products(term, earlier) / observed, earlier);
    const double after = sum_of_products(term, term);
    if (!(after > kLeastNewShare * before)) return;
    const double scale = std::sqrt(observed / after);
    for (double& value : term) value *= scale;
    basis.push_back(std::move(term));
  };
  if (!first_term.empty()) add(first_term);
  Values current(rows);
  Values argument(rows);
  for (std::size_t r = 0; r < rows; ++r) {
    const double size = std::abs(scores[r]);
    current[r] = size > kStraight ? kStraight * (2 * size - kStraight) : size * size;
    argument[r] = scores[r] / std::sqrt(size * size + kWidth * kWidth);
  }
  if (count > 0) add(current);
  Values previous(rows, 1);
  current = argument;
  for (std::size_t k = 1; k < count; ++k) {
    add(current);
    for (std::size_t r = 0; r < rows; ++r) previous[r] = 2 * argument[r] * current[r] - previous[r];
    current.swap(previous);
  }
  basis.erase(basis.begin(), basis.begin() + 2);
  for (Values& term : basis) {
    for (std::size_t r = 0; r < rows && observed < static_cast<double>(rows); ++r)
      term[r] = present[r] > 0 ? term[r] : NAN;
  }
  return basis;
}

}  // namespace sepset
