#include "sepset/data/roles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sepset/data/regimes.hpp"
#include "sepset/data/role_cells.hpp"
#include "sepset/data/time_steps.hpp"
#include "sepset/data/time_values.hpp"

namespace sepset {
namespace {

// Between two series in one group: farther than any lag reaches.
constexpr std::int64_t kStepsBetweenSeries = 1'000'000;

// Of the largest weight to the smallest. Even its fourth power is then in the range of numbers.
constexpr double kMostWeightRatio = 1e50;

// Each column with the option that names it.
std::vector<std::pair<std::string, std::string_view>> options_by_column(const RoleOptions& roles) {
  std::vector<std::pair<std::string, std::string_view>> named;
  if (roles.time) named.emplace_back(*roles.time, "--time");
  if (roles.weights) named.emplace_back(*roles.weights, "--weights");
  if (roles.frequency) named.emplace_back(*roles.frequency, "--frequency");
  if (roles.group) named.emplace_back(*roles.group, "--group");
  for (const std::string& column : roles.regime) named.emplace_back(column, "--regime");
  return named;
}

// `rows` may be in any order, and repeat. An empty list stays empty.
template <class Cell>
void gather_cells(std::vector<Cell>& cells, const std::vector<std::size_t>& rows) {
  if (cells.empty()) return;
  std::vector<Cell> gathered;
  gathered.reserve(rows.size());
  for (const std::size_t row : rows) gathered.push_back(cells[row]);
  cells = std::move(gathered);
}

// The lists of cells are by the table's row. `rows_` holds those that are kept, in their new order.
class RoleReader {
 public:
  RoleReader(Table& table, const TableFacts& facts, const RoleOptions& roles, RoleSummary& summary)
      : table_(table), facts_(facts), roles_(roles), summary_(summary), rows_(table.rows) {
    std::iota(rows_.begin(), rows_.end(), 0);
  }

  RowFacts apply(const Names& names, std::span<const ColumnRequest> requests) {
    read_groups();
    if (roles_.time) read_time(requests[names.at(*roles_.time)]);
    sort_rows();
    if (!roles_.time && roles_.lags > 0) number_rows();
    read_regimes();
    if (roles_.weights) weights_ = read_amounts(*roles_.weights, "weight");
    if (roles_.frequency) repeat_rows(*roles_.frequency);

    RowFacts found;
    found.lags = roles_.lags;
    if (!regimes_.empty()) {
      std::vector<std::string> variables = names.all();
      std::erase_if(variables, [&](const std::string& name) { return roles_.has(name); });
      regimes_.fill(rows_, roles_.targets, Names(variables), found);
    }
    if (roles_.time) find_steps(found);
    if (!places_.empty() && rows_.size() < table_.rows) {
      for (const std::size_t row : rows_) found.step.push_back(places_[row]);
    }
    fill_groups(found);
    fill_weights(found);
    arrange_table(found);
    return found;
  }

 private:
  const TableColumn& column(const std::string& name) const {
    const TableColumn& found = *std::ranges::find(table_.columns, name, &TableColumn::name);
    if (found.overflow && found.cells.empty()) {
      fail("{}: '{}' is not a number; correct it, or name it with --missing",
           facts_.source_place(found.overflow->row, name), found.overflow->text);
    }
    if (!found.overflow) require_rows(found, table_.rows);
    return found;
  }

  template <class Unwanted>
  void leave_out(const std::string& reason, Unwanted&& unwanted) {
    const std::size_t count = std::erase_if(rows_, unwanted);
    if (rows_.empty()) fail("no row is left after those with {}", reason);
    if (count > 0) summary_.left_out.push_back({reason, count});
  }

  // Groups nest in the parts of the table.
  void read_groups() {
    if (!roles_.group && table_.parts.size() < 2) return;
    summary_.groups = {roles_.group, std::max<std::size_t>(table_.parts.size(), 1)};
    groups_.resize(table_.rows);
    if (roles_.group) {
      const std::vector<std::uint32_t> ranks = role_ranks(column(*roles_.group), facts_);
      leave_out("no group", [&](std::size_t row) { return ranks[row] == kNoRoleCode; });
      groups_.assign(ranks.begin(), ranks.end());
    }
    for (const std::size_t row : rows_)
      groups_[row] += std::uint64_t{part_of_row(table_.parts, facts_.source_row(row))} << 32;
  }

  std::uint64_t group(std::size_t row) const { return groups_.empty() ? 0 : groups_[row]; }

  void read_time(const ColumnRequest& request) {
    times_ = read_times(column(*roles_.time), request, facts_);
    leave_out("no time", [&](std::size_t row) { return std::isnan(times_.values[row]); });
  }

  void sort_rows() {
    const auto key = [&](std::size_t row) {
      return std::pair(group(row), roles_.time ? times_.values[row] : 0);
    };
    if (!std::ranges::is_sorted(rows_, {}, key)) std::ranges::stable_sort(rows_, {}, key);
  }

  // Where the order of the rows is their time, one that is left out later leaves a gap.
  void number_rows() {
    places_.resize(table_.rows);
    for (std::size_t i = 0; i < rows_.size(); ++i) places_[rows_[i]] = static_cast<std::int64_t>(i);
  }

  void read_regimes() {
    if (roles_.regime.empty()) return;
    summary_.regime_columns = roles_.regime;
    for (const std::string& name : roles_.regime)
      regimes_.add(*std::ranges::find(table_.columns, name, &TableColumn::name), facts_);
    leave_out("no regime", [&](std::size_t row) { return regimes_.is_missing(row); });
  }

  std::vector<double> read_amounts(const std::string& name, const std::string& noun) {
    if (column(name).declared == Declared::dates)
      fail("column '{}' holds dates, which are no {}s", name, noun);
    std::vector<double> amounts = role_numbers(column(name), facts_);
    const auto negative = std::ranges::find_if(amounts, [](double x) { return x < 0; });
    if (negative != amounts.end()) {
      fail("{}: the {} {} is negative; correct it, or name it with --missing",
           facts_.place(negative - amounts.begin(), name), noun, *negative);
    }
    leave_out("no " + noun, [&](std::size_t row) { return std::isnan(amounts[row]); });
    leave_out(noun + " 0", [&](std::size_t row) { return amounts[row] == 0; });
    return amounts;
  }

  void repeat_rows(const std::string& name) {
    const std::vector<double> counts = read_amounts(name, "count");
    summary_.counts = {name, rows_.size()};
    double total = 0;
    for (const std::size_t row : rows_) {
      if (counts[row] != std::trunc(counts[row])) {
        fail(
            "{}: the count {} is not a whole number; --frequency takes counts, and --weights takes "
            "sampling weights",
            facts_.place(row, name), counts[row]);
      }
      total += counts[row];
    }
    const std::size_t most = std::min(kMostCountedRows, kMostCountedCells / table_.columns.size());
    if (total > static_cast<double>(most)) {
      fail(
          "the counts in column '{}' add up to {} rows, more than the limit of {} for so many "
          "columns; if they scale a sample up to its population, name them with --weights",
          name, total, most);
    }
    std::vector<std::size_t> repeated;
    repeated.reserve(static_cast<std::size_t>(total));
    for (const std::size_t row : rows_)
      repeated.insert(repeated.end(), static_cast<std::size_t>(counts[row]), row);
    rows_ = std::move(repeated);
  }

  // Whether the kept row i continues the series of the one before it.
  bool continues(std::size_t i, const RowFacts& found) const {
    return i > 0 && group(rows_[i]) == group(rows_[i - 1]) &&
           (!by_regime_ || found.regime[i] == found.regime[i - 1]);
  }

  // The first kept row with the time of the one before it, or 0.
  std::size_t repeated_time(const RowFacts& found) const {
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      if (continues(i, found) && times_.values[rows_[i]] == times_.values[rows_[i - 1]]) return i;
    }
    return 0;
  }

  // Regimes that share times are series of their own.
  void separate_regimes(RowFacts& found) {
    by_regime_ = true;
    std::vector<std::size_t> order(rows_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t i) { return std::pair(group(rows_[i]), found.regime[i]); });
    gather_cells(rows_, order);
    gather_cells(found.regime, order);
  }

  void find_steps(RowFacts& found) {
    const std::string name = roles_.time.value_or("");
    if (!regimes_.empty() && repeated_time(found) > 0) separate_regimes(found);
    if (const std::size_t i = repeated_time(found)) {
      fail("{} and {} have the same time in column '{}'{}", facts_.row_name(rows_[i - 1]),
           facts_.row_name(rows_[i]), name,
           roles_.group ? ", and the same --group; remove one, or correct its time"
                        : "; if the table has several series, name their column with --group");
    }
    std::vector<TimeInterval> intervals;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (continues(i, found))
        intervals.push_back({times_.values[rows_[i - 1]], times_.values[rows_[i]]});
    }
    const TimeSteps steps = count_time_steps(intervals, times_.are_days);
    found.step.resize(rows_.size());
    auto count = steps.counts.begin();
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      if (group(rows_[i]) != group(rows_[i - 1])) continue;
      found.step[i] = found.step[i - 1] + (continues(i, found) ? *count++ : kStepsBetweenSeries);
    }
    const std::size_t gaps = steps.counts.size() - std::ranges::count(steps.counts, 1);
    summary_.time = {name, steps.step, steps.is_regular, gaps, by_regime_};
  }

  void fill_groups(RowFacts& found) const {
    if (groups_.empty()) return;
    found.group.resize(rows_.size());
    for (std::size_t i = 1; i < rows_.size(); ++i)
      found.group[i] = found.group[i - 1] + (group(rows_[i]) == group(rows_[i - 1]) ? 0 : 1);
  }

  void fill_weights(RowFacts& found) {
    if (!roles_.weights) return;
    summary_.weights = {*roles_.weights};
    gather_cells(weights_, rows_);
    const auto [least, most] = std::ranges::minmax(weights_);
    if (most / kMostWeightRatio > least) {
      fail(
          "the weights in column '{}' range from {:g} to {:g}, and the limit on their ratio is "
          "{:g}; "
          "set the smallest to 0, which leaves their rows out",
          *roles_.weights, least, most, kMostWeightRatio);
    }
    if (least == most) return;
    // So that no sum or square leaves the range of numbers. A power of two changes no ratio.
    const int exponent = std::ilogb(most);
    for (double& weight : weights_) weight = std::ldexp(weight, -exponent);
    found.weight = std::move(weights_);
  }

  void arrange_table(RowFacts& found) {
    std::erase_if(table_.columns, [&](const TableColumn& each) { return roles_.has(each.name); });
    const bool is_unchanged =
        rows_.size() == table_.rows &&
        std::ranges::adjacent_find(rows_, std::greater_equal()) == rows_.end();
    if (is_unchanged && facts_.source_rows.empty()) return;
    found.source.reserve(rows_.size());
    for (const std::size_t row : rows_)
      found.source.push_back(static_cast<std::uint32_t>(facts_.source_row(row)));
    if (is_unchanged) return;
    for (TableColumn& each : table_.columns) {
      if (!each.overflow) require_rows(each, table_.rows);
      gather_cells(each.codes, rows_);
      gather_cells(each.values, rows_);
    }
    table_.rows = rows_.size();
  }

  Table& table_;
  const TableFacts& facts_;
  const RoleOptions& roles_;
  RoleSummary& summary_;
  std::vector<std::size_t> rows_;
  std::vector<std::uint64_t> groups_;
  TimeValues times_;
  std::vector<std::int64_t> places_;
  std::vector<double> weights_;
  RegimeColumns regimes_;
  bool by_regime_ = false;
};

// Kish's (sum w)^2 / sum w^2.
double effective_rows_of(const std::vector<double>& weights) {
  const double most = std::ranges::max(weights);
  double sum = 0;
  double squares = 0;
  for (const double weight : weights) {
    sum += weight / most;
    squares += (weight / most) * (weight / most);
  }
  return sum * sum / squares;
}

}  // namespace

bool RoleOptions::has(const std::string& column) const {
  return time == column || group == column || weights == column || frequency == column ||
         std::ranges::count(regime, column) > 0;
}

bool RoleOptions::any() const {
  return lags > 0 || !targets.empty() || !options_by_column(*this).empty();
}

NodeSet without_roles(NodeSet chosen, const Names& names, const RoleOptions& roles,
                      const Selection& selection) {
  if (!roles.targets.empty() && roles.regime.empty()) {
    fail("--target '{}' needs --regime, the column that says which experiment a row comes from",
         roles.targets[0]);
  }
  if (roles.frequency && (roles.time || roles.lags > 0))
    fail("counted rows have no order in time; drop --frequency, or --time and --lags");
  const auto named = options_by_column(roles);
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto& [column, option] = named[i];
    std::erase(chosen, names.at(column, "column"));
    if (std::ranges::count(selection.needed, column) > 0)
      fail("column '{}' is needed as a variable, but it has the role of {}", column, option);
    for (const auto& [earlier, other] : std::span(named).first(i)) {
      // Each site may be a group and a regime.
      if (earlier == column && (other != "--group" || option != "--regime"))
        fail("column '{}' is named by {}, and again by {}; choose one", column, other, option);
    }
  }
  if (chosen.empty()) fail("no column is left besides those that describe the rows");
  return chosen;
}

RowFacts apply_roles(Table& table, const TableFacts& facts, const RoleOptions& roles,
                     const Names& names, std::span<const ColumnRequest> requests,
                     RoleSummary& summary) {
  if (roles.any() || table.parts.size() > 1)
    return RoleReader(table, facts, roles, summary).apply(names, requests);
  return {.source = {facts.source_rows.begin(), facts.source_rows.end()}};
}

void settle_roles(Dataset& data, RoleSummary& summary) {
  RowFacts& facts = data.row_facts;
  if (summary.groups) {
    std::vector<std::size_t> sizes(facts.groups());
    for (const std::uint32_t group : facts.group) ++sizes[group];
    summary.groups->count = sizes.size();
    summary.groups->smallest = std::ranges::min(sizes);
    summary.groups->largest = std::ranges::max(sizes);
  }
  if (summary.weights) {
    summary.weights->effective_rows =
        facts.weight.empty() ? static_cast<double>(data.rows) : effective_rows_of(facts.weight);
  }
  for (Regime& regime : facts.regimes) {
    std::erase_if(regime.targets, [&](const std::string& name) { return !data.names.find(name); });
    summary.regimes.push_back({regime});
  }
  for (const Level regime : facts.regime) ++summary.regimes[regime].rows;
}

}  // namespace sepset
