#include "sepset/stats/scores/dirichlet_score.hpp"

#include <numbers>

namespace sepset {
namespace {

constexpr std::array kConcentration = {0.1, 0.5, 2.0, 8.0, 32.0, 128.0};
constexpr double kFewestVariables = 20;  // or a narrow table would get its edges almost for free
constexpr double kUnit = 0x1p28;
constexpr std::size_t kFewestTabled = 24;         // Stirling's series is exact to 1e-10 from here
constexpr std::size_t kTableEntries = 1'000'000;  // of all children together

// By Stirling's series. The library's function writes to a global variable.
double log_gamma(double x) {
  double product = 1;
  while (x < kFewestTabled) product *= x++;
  const double inverse = 1 / x;
  return (product == 1 ? 0 : -std::log(product)) + (x - 0.5) * std::log(x) - x +
         0.5 * std::log(2 * std::numbers::pi) + inverse * (1.0 / 12 - inverse * inverse / 360);
}

double likelihood_of_counts(std::span<const std::size_t> counts) {
  const double total = std::reduce(counts.begin(), counts.end(), 0.0);
  double sum = 0;
  for (const std::size_t count : counts) {
    if (count > 0) sum += static_cast<double>(count) * std::log(static_cast<double>(count) / total);
  }
  return sum;
}

double likelihood_of_x(const ContingencyTable& table, std::size_t levels) {
  std::vector<std::size_t> counts(levels);
  for (const auto& cell : table.cells()) counts[cell.x] += cell.count;
  return likelihood_of_counts(counts);
}

template <class Terms>
double best_of(const Terms& cells, const Terms& strata) {
  std::int64_t best = INT64_MIN;
  for (std::size_t c = 0; c < cells.size(); ++c) best = std::max(best, cells[c] - strata[c]);
  return static_cast<double>(best) / kUnit;
}

}  // namespace

DirichletScore::Rising::Rising(double share, double worth, std::size_t tabled)
    : share_(share), worth_(worth), tabled_(std::max(tabled, kFewestTabled)), table_(tabled_) {
  for (std::size_t c = 0; c < kConcentrations; ++c) {
    const double prior = kConcentration[c] * share;
    log_gamma_[c] = log_gamma(prior);
    double sum = 0;
    for (std::size_t n = 0; n < table_.size(); ++n) {
      table_[n][c] = std::llround(sum * kUnit);
      const auto count = static_cast<double>(n);
      sum = worth == 1 ? sum + std::log(prior + count)
                       : log_gamma(prior + worth * (count + 1)) - log_gamma_[c];
    }
  }
}

void DirichletScore::Rising::add_untabled(std::uint32_t n, Terms& sums) const {
  for (std::size_t c = 0; c < kConcentrations; ++c) {
    sums[c] += static_cast<std::int64_t>(
        (log_gamma(kConcentration[c] * share_ + worth_ * n) - log_gamma_[c]) * kUnit);
  }
}

// The first pass calls no function, so that its sums stay in registers.
template <class Item, class RisingOf>
DirichletScore::Terms DirichletScore::Rising::sum(std::span<const Item> items,
                                                  const RisingOf& rising_of) {
  thread_local std::vector<const Item*> space;
  if (space.size() <= items.size()) space.resize(items.size() + 1);
  const Item** large = space.data();
  Terms tabled{};
  for (const Item& item : items) {
    const Rising& rising = rising_of(item);
    if (item.count >= rising.tabled_) [[unlikely]] {
      *large++ = &item;
      continue;
    }
    const Terms& terms = rising.table_[item.count];
#pragma GCC unroll 6
    for (std::size_t c = 0; c < kConcentrations; ++c) tabled[c] += terms[c];
  }
  Terms sums = tabled;
  for (const Item* item : std::span(space.data(), large))
    rising_of(*item).add_untabled(item->count, sums);
  return sums;
}

DirichletScore::DirichletScore(const Dataset& data, const Tabulator& tabulator, double penalty,
                               const Context& context)
    : data_(data),
      tabulator_(tabulator),
      parent_cost_(penalty / 2 * std::log(std::max<double>(data.size(), kFewestVariables))),
      typical_effect_(tabulator.effects().typical()),
      worth_(tabulator.unit_worth() / typical_effect_),
      strata_(1, worth_,
              tabulator.is_weighted() ? 8192 : std::min<std::size_t>(data.rows + 1, 8192)),
      cells_(data.size()),
      without_parents_(data.size()),
      cache_(std::size_t{8192} * data.size()) {
  std::size_t levels = 1;
  for (const Column& column : data.columns) levels += column.levels.size();
  const std::size_t tabled = std::min<std::size_t>(kTableEntries / levels, 1024);
  context.parallel_for(data.size(), [&](std::size_t v, int) {
    const std::vector<std::size_t> counts = tabulator.margin(v);
    const std::size_t present = std::reduce(counts.begin(), counts.end());
    for (const std::uint32_t count : counts) {
      const double share =
          std::max<double>(count, 1) / static_cast<double>(std::max<std::size_t>(present, 1));
      cells_[v].emplace_back(share, worth_, std::min<std::size_t>(count + 1, tabled));
    }
    without_parents_[v] = worth_ * likelihood_of_counts(counts);
  });
}

// On its way to a better order, a variable may need edges whose cost grows with the rows and with
// the cells of a pair's table.
ScoreTraits DirichletScore::traits() const {
  constexpr double kFewLevels = 5;
  double levels = kFewLevels;
  for (Node v = 0; v < data_.size(); ++v) levels = std::max<double>(levels, tabulator_.levels(v));
  const double fall = std::max(150.0, 0.03 * static_cast<double>(data_.rows));
  return {.breadth = 16,
          .bias = 20,
          .deepest_fall = fall * std::pow(levels / kFewLevels, 2),
          .reads_rows = true};
}

// The table has the child as x, and one of its parents as y.
double DirichletScore::marginal_likelihood(Node child, const ContingencyTable& table) const {
  const Rising* by_level = cells_[child].data();
  return best_of(Rising::sum(table.cells(),
                             [=](const auto& cell) -> const Rising& { return by_level[cell.x]; }),
                 Rising::sum(table.parts(), [&](const auto&) -> const Rising& { return strata_; }));
}

void DirichletScore::remember(Node child, Nodes parents, Node further,
                              const ContingencyTable& table) const {
  cache_.get(parent_set_hash(child, parents) + mix(further),
             [&] { return marginal_likelihood(child, table); });
}

// By chance, a pair gains half its degrees of freedom times its design effect.
double DirichletScore::cost(Node child, Nodes parents) const {
  double sum = parent_cost_ * static_cast<double>(parents.size());
  if (tabulator_.effects().empty()) return sum;
  for (const Node parent : parents) {
    const double further =
        std::max(tabulator_.effects().of(child, parent) / typical_effect_ - 1, 0.0);
    const auto df =
        static_cast<double>((tabulator_.levels(child) - 1) * (tabulator_.levels(parent) - 1));
    sum += further * (2 * parent_cost_ + df);
  }
  return sum;
}

double DirichletScore::root_cost(Node child) const {
  if (tabulator_.groups()) return 0;
  const double free_shares = static_cast<double>(tabulator_.levels(child)) - 1;
  const double rows = static_cast<double>(data_.rows) * observed_share(child) / typical_effect_;
  return std::min(free_shares / 2 * std::log1p(rows / kConcentration.back()), parent_cost_);
}

double DirichletScore::log_bayes_factor(Node child, Nodes others, Node parent) const {
  return gain(child, others, parent) + parent_cost_ - (others.empty() ? root_cost(child) : 0);
}

double DirichletScore::value(Node child, Nodes parents, Nodes present) const {
  const NodeSet filters =
      without(subtract(incomplete_among({present.begin(), present.end()}), parents), child);
  const std::optional<Node> groups = tabulator_.groups();
  if (parents.empty() && filters.empty() && !groups)
    return without_parents_[child] - root_cost(child);
  const double likelihood = cache_.get(parent_set_hash(child, parents) + rows_hash(filters), [&] {
    std::vector<Node> strata(parents.begin(), parents.end());
    for (const Node v : filters) strata.push_back(tabulator_.presence_of(v));
    if (parents.empty() && groups) strata.push_back(*groups);
    double result = 0;
    tabulator_.cross(child, Nodes(strata).first(strata.size() - 1), Nodes(strata).last(1),
                     [&](std::size_t, const ContingencyTable& table) {
                       result = parents.empty() && !groups
                                    ? worth_ * likelihood_of_x(table, tabulator_.levels(child))
                                    : marginal_likelihood(child, table);
                     });
    return result;
  });
  return likelihood - (parents.empty() ? root_cost(child) : cost(child, parents));
}

void DirichletScore::gains(Node child, Nodes parents, Nodes candidates,
                           std::span<double> gains) const {
  const std::uint64_t hash = parent_set_hash(child, parents);
  const double paid = cost(child, parents);
  const double before = value(child, parents, {});
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    gains[i] = -paid - cost(child, candidates.subspan(i, 1)) -
               (data_.is_complete(candidates[i]) ? before
                                                 : value(child, parents, candidates.subspan(i, 1)));
  }
  std::vector<Node> unknown;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (const std::optional<double> known = cache_.find(hash + mix(candidates[i]))) {
      gains[i] += *known;
    } else {
      unknown.push_back(candidates[i]);
      places.push_back(i);
    }
  }
  if (unknown.empty()) return;
  tabulator_.cross(child, parents, unknown, [&](std::size_t k, const ContingencyTable& table) {
    const double likelihood = marginal_likelihood(child, table);
    gains[places[k]] += cache_.store(hash + mix(unknown[k]), likelihood);
  });
}

}  // namespace sepset
