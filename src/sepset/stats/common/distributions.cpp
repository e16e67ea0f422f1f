#include "sepset/stats/common/distributions.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace sepset {
namespace {

using InDoubles = boost::math::policies::policy<
    boost::math::policies::promote_double<false>,
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;

}  // namespace

double log_chi_squared_tail(double statistic, double df) {
  if (statistic <= 0) return 0;
  const double a = df / 2;
  const double x = statistic / 2;
  if (x < a - 12 * std::sqrt(a)) return 0;  // the lower tail is below 1e-31
  if (const double p = boost::math::gamma_q(a, x, InDoubles()); p > 1e-300) return std::log(p);
  // The first terms of Legendre's continued fraction, which converges at once this far out.
  const double fraction = x + 1 - a - (1 - a) / (x + 3 - a);
  return a * std::log(x) - x - boost::math::lgamma(a, InDoubles()) - std::log(fraction);
}

double log_variance_ratio_tail(double ratio, double added, double df) {
  const double p = boost::math::ibeta(df / 2, added / 2, ratio, InDoubles());
  return p > 1e-300 ? std::log(p) : log_chi_squared_tail(-df * std::log(ratio), added);
}

double log_normal_tails(double z) {
  const double x = std::abs(z) / std::numbers::sqrt2;
  if (x < 26) return std::log(std::erfc(x));
  return -x * x - std::log((x + 0.5 / x) / std::numbers::inv_sqrtpi);
}

}  // namespace sepset
