#include "sepset/stats/common/design_effects.hpp"

#include <cmath>
#include <numeric>

#include "sepset/kernels/matrix.hpp"

namespace sepset {
namespace {

// The pairs of rows at one distance, which stands for those up to the next.
struct Band {
  double weight;
  double pairs;
};

// Rows of a group are mostly alike at all distances. In a few large groups, the noise of single
// bands would pass for a design effect. So a band keeps its own value only if that stands out.
void pool_bands(std::span<const Band> bands, std::span<double> autocorrelations) {
  constexpr double kStandardErrors = 3;
  double sum = 0;
  double total = 0;
  for (std::size_t i = 0; i < bands.size(); ++i) {
    sum += bands[i].weight * autocorrelations[i];
    total += bands[i].weight;
  }
  for (std::size_t i = 0; i < bands.size(); ++i) {
    if (std::abs(autocorrelations[i] - sum / total) * std::sqrt(bands[i].pairs) < kStandardErrors)
      autocorrelations[i] = sum / total;
  }
}

}  // namespace

DesignEffects::DesignEffects(Node variables, std::size_t rows, const RowFacts& facts,
                             const Autocorrelation& autocorrelation, const Context& context)
    : profiles_(variables) {
  constexpr std::size_t kMostPairs = 10'000;
  const std::size_t stride = (rows / kMostPairs) | 1;
  std::vector<Band> bands;
  // Far distances are as much noise as they are signal.
  for (std::size_t first = 1, width = 1; first <= rows / (facts.groups() > 1 ? 2 : 5);
       first += width, width = std::max<std::size_t>(first / 3, 1)) {
    const std::size_t distance = first + width / 2;
    std::vector<std::uint32_t> paired;
    for (std::size_t r = 0; r + distance < rows; r += stride) {
      if (facts.group.empty() || facts.group[r] == facts.group[r + distance]) paired.push_back(r);
    }
    if (paired.empty()) break;
    bands.push_back(
        {2.0 * static_cast<double>(width * paired.size() * stride) / static_cast<double>(rows),
         static_cast<double>(paired.size())});
    context.parallel_for(variables, [&](std::size_t v, int) {
      const double value = autocorrelation(v, paired, distance);
      profiles_[v].push_back(std::isfinite(value) ? value : 0);
    });
  }
  for (std::vector<double>& profile : profiles_) {
    if (facts.groups() > 1) pool_bands(bands, profile);
    for (std::size_t i = 0; i < bands.size(); ++i) profile[i] *= std::sqrt(bands[i].weight);
  }
}

double DesignEffects::of(Node a, Node b) const {
  if (empty()) return 1;
  const double effect = 1 + dot(profiles_[a].data(), profiles_[b].data(), profiles_[a].size());
  const bool a_is_level = contains(group_level_, a);
  if (a_is_level == contains(group_level_, b)) return std::max(effect, 1.0);
  return std::max({effect, with_group_level_[a_is_level ? b : a], 1.0});
}

double DesignEffects::quantile(double share) const {
  constexpr std::size_t kMostVariablesPaired = 200;
  const std::size_t stride = profiles_.size() / kMostVariablesPaired + 1;
  std::vector<double> effects;
  for (std::size_t a = 0; a < profiles_.size(); a += stride) {
    for (std::size_t b = 0; b < a; b += stride) effects.push_back(of(a, b));
  }
  if (effects.empty()) return 1;
  const auto place = effects.begin() + std::lround(share * static_cast<double>(effects.size() - 1));
  std::ranges::nth_element(effects, place);
  return *place;
}

void DesignEffects::set_group_level(NodeSet nodes, std::vector<double> with_group_level) {
  group_level_ = std::move(nodes);
  with_group_level_ = std::move(with_group_level);
}

double effect_of_weights(std::span<const double> weights) {
  if (weights.empty()) return 1;
  const auto rows = static_cast<double>(weights.size());
  const double mean = std::reduce(weights.begin(), weights.end()) / rows;
  double squares = 0;
  for (const double weight : weights) squares += std::pow(weight / mean, 2);
  return squares / rows;
}

DesignEffects design_effects_of_categories(const Dataset& data, bool within_groups,
                                           const Context& context) {
  const RowFacts& facts = data.row_facts;
  const auto stratum = [&](std::size_t r) { return within_groups ? facts.group[r] : 0; };
  // By variable and stratum: the chance that two of its rows agree.
  std::vector<std::vector<double>> chances(data.size());
  context.parallel_for(data.size(), [&](std::size_t v, int) {
    const Column& column = data.columns[v];
    std::vector<double> counts(column.levels.size() + 1);
    for (std::size_t r = 0; r < column.codes.size(); ++r) {
      ++counts[column.codes[r]];
      if (r + 1 < data.rows && stratum(r + 1) == stratum(r)) continue;
      counts.back() = 0;
      const double present = std::reduce(counts.begin(), counts.end());
      const double squares = dot(counts.data(), counts.data(), counts.size());
      chances[v].push_back(present < 2 ? 1 : (squares - present) / (present * (present - 1)));
      std::ranges::fill(counts, 0);
    }
  });
  const auto kappa = [&](Node v, std::span<const std::uint32_t> rows, std::size_t distance) {
    const Column& column = data.columns[v];
    if (!column.is_categorical()) return 0.0;
    double excess = 0;
    double room = 0;
    for (const std::uint32_t r : rows) {
      const Level a = column.codes[r];
      const Level b = column.codes[r + distance];
      if (std::max(a, b) == column.levels.size()) continue;
      const double chance = chances[v][stratum(r)];
      excess += (a == b ? 1 : 0) - chance;
      room += 1 - chance;
    }
    return excess / room;
  };
  return {data.size(), data.rows, facts, kappa, context};
}

}  // namespace sepset
