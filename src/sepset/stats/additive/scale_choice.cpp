#include "sepset/stats/additive/scale_choice.hpp"

#include <cmath>

#include <set>

#include "sepset/graph/graph.hpp"
#include "sepset/stats/additive/curve_terms.hpp"

namespace sepset {
namespace {

constexpr std::size_t kVotingPartners = 2;
constexpr std::size_t kVotingTerms = 4;

// Up to a constant.
double entropy_by_spacings(Values values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  const auto reach = static_cast<std::size_t>(std::sqrt(count) / 2) + 1;
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t low = i - std::min(i, reach);
    const std::size_t high = std::min(i + reach, count - 1);
    sum += std::log((values[high] - values[low]) / static_cast<double>(high - low) + 1e-12);
  }
  return sum / static_cast<double>(count);
}

// One column of a pair, on the rows that have both. Index 0 is its values, and 1 its scores.
struct Side {
  std::array<Values, 2> scales;
  bool has_choice;
  bool coarse;
};

Side side_on(const Readings& readings, const Rows& rows) {
  Side side{{gather(readings.values, rows), gather(readings.normal(), rows)},
            !readings.scores.empty(),
            readings.is_coarse()};
  for (Values& scale : side.scales) standardize(scale);
  return side;
}

double gaussian_information(double explained) {
  return -std::log(std::max(1 - explained, 1e-9)) / 2;
}

// For each row, on each scale of the response.
std::array<double, 2> information(const Side& response, const Side& predictor, bool by_entropy) {
  const auto rows = static_cast<double>(response.scales[0].size());
  std::vector<Values> terms = curve_terms(
      predictor.scales[1], predictor.scales[1],
      std::min(kVotingTerms, curve_terms_for(response.scales[0].size())), predictor.scales[0]);
  terms.push_back(predictor.scales[1]);
  std::array<double, 2> result{};
  for (std::size_t s = 0; s < 2; ++s) {
    if (s == 1 && !response.has_choice) return {result[0], result[0]};
    Values rest = response.scales[s];
    for (const Values& term : terms) add_multiple(rest, -sum_of_products(rest, term) / rows, term);
    result[s] = by_entropy ? entropy_by_spacings(response.scales[s]) - entropy_by_spacings(rest)
                           : gaussian_information(1 - sum_of_products(rest, rest) / rows);
  }
  return result;
}

// For the scores of each of the two, in log-likelihood.
std::array<double, 2> votes_of_pair(const Readings& a, const Readings& b) {
  Rows rows;
  for (std::uint32_t r = 0; r < a.values.size(); ++r) {
    if (!std::isnan(a.values[r] + b.values[r])) rows.push_back(r);
  }
  if (rows.size() < 10) return {};
  const auto count = static_cast<double>(rows.size());
  const std::array sides = {side_on(a, rows), side_on(b, rows)};
  const bool any_coarse = sides[0].coarse || sides[1].coarse;
  const std::array by_response = {information(sides[0], sides[1], !any_coarse),
                                  information(sides[1], sides[0], !any_coarse)};
  const std::size_t response =
      std::ranges::max(by_response[1]) > std::ranges::max(by_response[0]) ? 1 : 0;
  const double lead = by_response[response][1] - by_response[response][0];
  const auto as_line = [&](std::size_t scale) {
    return gaussian_information(std::pow(sum_of_products(sides[response].scales[lead > 0 ? 1 : 0],
                                                         sides[1 - response].scales[scale]) /
                                             count,
                                         2));
  };
  std::array<double, 2> votes{};
  votes[response] = count * lead;
  votes[1 - response] = count * (as_line(1) - as_line(0));
  return votes;
}

}  // namespace

std::vector<bool> prefer_scores(const std::vector<Readings>& readings,
                                const std::vector<std::vector<Node>>& partners,
                                const Context& context) {
  const auto has_choice = [&](Node v) { return !readings[v].scores.empty(); };
  std::set<Pair> distinct;
  for (Node v = 0; v < std::ssize(readings); ++v) {
    for (std::size_t i = 0; has_choice(v) && i < std::min(partners[v].size(), kVotingPartners); ++i)
      distinct.insert(pair_of(v, partners[v][i]));
  }
  const std::vector<Pair> pairs(distinct.begin(), distinct.end());
  std::vector<std::array<double, 2>> of_pairs(pairs.size());
  context.parallel_for(pairs.size(), [&](std::size_t i, int) {
    if (!context.should_stop())
      of_pairs[i] = votes_of_pair(readings[pairs[i].first], readings[pairs[i].second]);
  });
  Values votes(readings.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    votes[pairs[i].first] += of_pairs[i][0];
    votes[pairs[i].second] += of_pairs[i][1];
  }
  const auto voters =
      std::ranges::count_if(readings, [](const Readings& r) { return !r.scores.empty(); });
  const double mean = std::reduce(votes.begin(), votes.end()) /
                      static_cast<double>(std::max<std::ptrdiff_t>(voters, 1));
  // Without evidence, scores are the safer choice.
  constexpr double kLeastLeadOfValues = 1;
  std::vector<bool> chosen(readings.size());
  for (Node v = 0; v < std::ssize(readings); ++v) {
    // The spread of a count grows with its mean, which the votes of tied values cannot see.
    const bool is_count_like =
        readings[v].is_coarse() && std::abs(shape_of(readings[v].values).skewness) > 1;
    chosen[v] = has_choice(v) && (is_count_like || votes[v] + mean > -kLeastLeadOfValues);
  }
  return chosen;
}

// Compares the likelihoods of Laplace steps, with the Jacobian of the change of scale.
bool steps_favour_values(const Readings& readings, const RowFacts& facts) {
  if (readings.scores.empty() || readings.is_coarse()) return false;
  double count = 0;
  double of_values = 0;
  double of_scores = 0;
  double log_jacobian = 0;
  for (std::size_t r = 1; r < readings.values.size(); ++r) {
    const double value = std::abs(readings.values[r] - readings.values[r - 1]);
    const double score = std::abs(readings.scores[r] - readings.scores[r - 1]);
    if (!facts.follows(r) || !(value > 0 && score > 0)) continue;
    ++count;
    of_values += value;
    of_scores += score;
    log_jacobian += std::log(score / value);
  }
  return count > 0 && std::log(of_scores / of_values) > log_jacobian / count;
}

}  // namespace sepset
