#include "sepset/effects/study_rows.hpp"

#include <cmath>
#include <map>

#include "sepset/data/cells.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/effects/least_squares.hpp"
#include "sepset/effects/standardization.hpp"
#include "sepset/graph/time_slices.hpp"
#include "sepset/stats/additive/trends.hpp"

namespace sepset {
namespace {

constexpr std::size_t kFewestGroupsAsUnits = 8;

// A category from code(row), with only the levels that occur.
template <class Code>
StudyVariable category_on(std::string name, const std::vector<std::string>& levels,
                          std::span<const std::uint32_t> rows, Code&& code) {
  std::vector<bool> occurs(levels.size());
  for (const std::uint32_t r : rows) occurs[code(r)] = true;
  StudyVariable variable{std::move(name), {}};
  Values positions;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    positions.push_back(static_cast<double>(variable.levels.size()));
    if (occurs[level]) variable.levels.push_back(levels[level]);
  }
  for (const std::uint32_t r : rows) variable.values.push_back(positions[code(r)]);
  return variable;
}

}  // namespace

StudyRows::StudyRows(const Dataset& data, const EffectQuestion& question,
                     const EffectRecipe& recipe, const std::vector<bool>& usable)
    : data_(data) {
  const RowFacts& facts = data.row_facts;
  std::vector<std::string> names = {question.exposure, question.outcome};
  names.insert(names.end(), recipe.set.begin(), recipe.set.end());
  names.insert(names.end(), recipe.through.begin(), recipe.through.end());
  const std::string& compared =
      recipe.method == EffectMethod::instrument ? recipe.through[0] : question.exposure;
  choose_rows(names, usable, false);
  const bool needs_row_before = facts.is_serial && facts.lags == 0 &&
                                facts.groups() < kFewestGroupsAsUnits && changes_often(compared);
  if (needs_row_before) choose_rows(names, usable, true);

  sampling_.weight.assign(rows_.size(), 1);
  if (!facts.weight.empty()) {
    for (std::size_t i = 0; i < rows_.size(); ++i) sampling_.weight[i] = facts.weight[rows_[i]];
    const double mean = shape_of(sampling_.weight).mean;
    for (double& weight : sampling_.weight) weight /= mean;
    account_.remarks.emplace_back("rows count by their weights");
  }
  if (!facts.regime.empty()) allow_for_regimes(measure(question.exposure));
  if (recipe.method == EffectMethod::no_path) return;
  if (facts.lags > 0) allow_for_trends(names);
  if (facts.groups() > 1) allow_for_groups(measure(compared));
  if (sampling_.dependence == RowDependence::groups) return;
  if (facts.is_serial || facts.lags > 0) {
    sampling_.dependence = RowDependence::series;
    account_.remarks.emplace_back("the errors allow for rows that depend on earlier ones");
  }
  if (!needs_row_before) return;
  for (const std::string& name : names) background_.push_back(on_rows(name, 1));
  allow_for_time();
  account_.remarks.emplace_back(
      "time and the row before are adjusted for too, so this is the effect within one step");
}

void StudyRows::allow_for_time() {
  const std::vector<std::int64_t>& step = data_.row_facts.step;
  background_.push_back({"time", {}});
  for (const std::uint32_t r : rows_)
    background_.back().values.push_back(step.empty() ? r : static_cast<double>(step[r]));
}

void StudyRows::allow_for_trends(const std::vector<std::string>& names) {
  const auto variable_of = [&](Node v) { return split_lagged_name(data_.names[v]).first; };
  const NodeSet used = data_.names.at(names, "column");
  const Trends trends = find_trends(data_, [&](Node v) {
    const Column& column = data_.columns[v];
    if (column.is_categorical() && column.kind == ColumnKind::label && column.levels.size() > 2)
      return Values();
    if (std::ranges::count(used, variable_of(v), variable_of) == 0) return Values();
    Values values = column.values;
    for (const Level code : column.codes)
      values.push_back(code < column.levels.size() ? static_cast<double>(code) : NAN);
    standardize(values);
    return values;
  });
  if (!trends.has_trend) allow_for_time();  // for one that is too faint to be found
  for (const Values& term : trends.terms) {
    background_.push_back({"time", {}});
    for (const std::uint32_t r : rows_) background_.back().values.push_back(term[r]);
  }
  account_.remarks.push_back("time is adjusted for too" +
                             (trends.terms.empty() ? "" : ", with " + listing(trends.describe())));
}

// Within groups of T rows, lagged effects have a bias of the order 1 / T (Nickell 1981). With G
// groups, that is sqrt(G / T) standard errors.
void StudyRows::check_length_of_series(std::size_t groups) {
  constexpr std::size_t kShortestSeries = 30;
  const std::size_t length = rows_.size() / groups;
  if (length >= 2 * groups) return;
  if (length < kShortestSeries) {
    fail(
        "with --lags, groups of {} bias a comparison within them, and {} are needed; give each "
        "group one row, with a column for each step",
        counted(length, "row"), kShortestSeries);
  }
  account_.remarks.push_back(fmt::format(
      "with lags, groups of {} rows leave a small bias, for which the interval does not allow",
      length));
}

void StudyRows::choose_rows(const std::vector<std::string>& names, const std::vector<bool>& usable,
                            bool needs_row_before) {
  const RowFacts& facts = data_.row_facts;
  const std::vector<std::uint32_t> complete = shared_rows(data_, data_.names.at(names, "column"));
  rows_.clear();
  account_.of_other_regimes = 0;
  for (std::size_t i = 0; i < complete.size(); ++i) {
    const std::uint32_t r = complete[i];
    if (!facts.regime.empty() && !usable[facts.regime[r]]) {
      ++account_.of_other_regimes;
    } else if (!needs_row_before || (i > 0 && complete[i - 1] + 1 == r && facts.follows(r))) {
      rows_.push_back(r);
    }
  }
  account_.used = rows_.size();
  account_.incomplete = data_.rows - rows_.size() - account_.of_other_regimes;
  if (complete.empty()) fail("no row has a value in all of {}", listing(names));
  if (rows_.empty())
    fail("every row is from a regime that changed how '{}' responds to '{}'", names[1], names[0]);
}

// Otherwise the row before would leave too little of it.
bool StudyRows::changes_often(const std::string& name) const {
  constexpr std::size_t kFewestChanges = 30;
  StudyVariable own = variable(name);
  standardize(own.values);
  Values steps;
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    const double step = own.values[i] - own.values[i - 1];
    if (rows_[i - 1] + 1 == rows_[i] && data_.row_facts.follows(rows_[i]) && step != 0)
      steps.push_back(step);
  }
  return steps.size() >= kFewestChanges && shape_of(steps).deviation > 1e-6;
}

// Regimes that set the exposure to constants are compared with each other, and not adjusted for.
void StudyRows::allow_for_regimes(const StudyVariable& exposure) {
  const RowFacts& facts = data_.row_facts;
  std::vector<std::string> names;
  names.reserve(facts.regimes.size());
  for (const Regime& regime : facts.regimes) names.push_back(regime.name);
  StudyVariable regime =
      category_on("the regime", names, rows_, [&](auto r) { return facts.regime[r]; });
  if (regime.levels.size() < 2) return;
  LeastSquares fit(sampling_.weight);
  fit.add(Values(rows_.size(), 1));
  if (regime.levels.size() < kMostEffectCoefficients) {
    for (const Values& column : regime.columns()) fit.add(column);
  }
  const auto is_set_by_regime = [&](Values column) {
    constexpr double kLittleLeft = 0.1;
    standardize(column);
    const Values rest = fit.residuals(column);
    return sampling_.mean(product_of(rest, rest)) < kLittleLeft;
  };
  if (facts.has_targets && std::ranges::any_of(exposure.columns(), is_set_by_regime)) {
    std::map<std::vector<std::string>, std::size_t> first_with;
    std::vector<std::size_t> merged;
    for (Regime one : facts.regimes) {
      std::erase(one.targets, exposure.name);
      merged.push_back(first_with.emplace(one.targets, merged.size()).first->second);
    }
    regime =
        category_on("the regime", names, rows_, [&](auto r) { return merged[facts.regime[r]]; });
    account_.remarks.push_back(
        fmt::format("regimes that differ only in how they set {} are pooled", exposure.name));
  } else {
    account_.remarks.emplace_back("the regime is adjusted for too");
  }
  background_.push_back(std::move(regime));
}

void StudyRows::allow_for_groups(const StudyVariable& compared) {
  const std::vector<std::uint32_t>& group = data_.row_facts.group;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (i == 0 || group[rows_[i]] != group[rows_[i - 1]]) sampling_.starts.push_back(i);
  }
  sampling_.starts.push_back(rows_.size());
  const std::size_t groups = sampling_.units();
  const bool within = varies_within_groups(compared, sampling_);
  if (within && data_.row_facts.lags > 0) check_length_of_series(groups);
  if (groups == 1 || (within && groups < kFewestGroupsAsUnits)) {
    sampling_.starts.clear();
    background_.push_back(category_on("the group", std::vector<std::string>(group.back() + 1),
                                      rows_, [&](auto r) { return group[r]; }));
    account_.remarks.push_back(
        fmt::format("the group is adjusted for too; the effect is that in these {}, which are too "
                    "few to stand for others",
                    counted(groups, "group")));
    return;
  }
  sampling_.dependence = RowDependence::groups;
  account_.remarks.push_back(
      within ? fmt::format("rows are compared within {} groups, and the errors allow for those",
                           groups)
             : fmt::format("the errors allow for {} groups; {} hardly varies within them, so what "
                           "else a group shares is assumed not to confound it",
                           groups, compared.name));
}

StudyVariable StudyRows::on_rows(const std::string& name, std::size_t back) const {
  const Column& column = data_.columns[data_.names.at(name, "column")];
  const std::string label = back == 0 ? name : name + " a row before";
  if (column.is_categorical())
    return category_on(label, column.levels, rows_, [&](auto r) { return column.codes[r - back]; });
  StudyVariable variable{label, {}};
  for (const std::uint32_t r : rows_) variable.values.push_back(column.values[r - back]);
  return variable;
}

StudyVariable StudyRows::variable(const std::string& name) const { return on_rows(name, 0); }

StudyVariable StudyRows::measure(const std::string& name) const {
  StudyVariable own = variable(name);
  const Column& column = data_.columns[data_.names.at(name)];
  if (column.kind == ColumnKind::label || column.levels.size() <= 2) return own;
  Values numbers;
  for (const std::string& level : own.levels) {
    const std::optional<double> number = parse_number(level);
    if (!number) return own;
    numbers.push_back(*number);
  }
  for (double& value : own.values) value = numbers[static_cast<std::size_t>(value)];
  own.levels.clear();
  return own;
}

std::vector<StudyVariable> StudyRows::covariates(const std::vector<std::string>& names) const {
  std::vector<StudyVariable> all;
  all.reserve(names.size() + background_.size());
  for (const std::string& name : names) all.push_back(variable(name));
  all.insert(all.end(), background_.begin(), background_.end());
  return all;
}

}  // namespace sepset
