#include "sepset/data/dependent_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "sepset/base/random.hpp"
#include "sepset/base/words.hpp"
#include "sepset/data/rows.hpp"

namespace sepset {
namespace {

// Neighbours must be this much closer than other rows: in standard errors, for all columns together
// or for two alone; and as a mean contrast, which an autocorrelation of 0.1 about reaches.
constexpr double kLeastJointZ = 4.5;
constexpr double kLeastOwnZ = 4;
constexpr double kLeastZOfTheRest = 3;  // beside one such column
constexpr double kLeastContrast = 0.025;
constexpr std::size_t kShortestRuns = 3;
constexpr std::size_t kRowsOfALongRun = 100;
// With so many values of the column that a table is sorted by, its own effect hardly changes from
// one to the next. Labels stay a variable while a regression gives each its own effect. Among
// categories alone, a column with many more may still be an ordinary cause.
constexpr std::size_t kFewestSubjects = 25;
constexpr std::size_t kMostLabelsOfACause = 51;
constexpr std::size_t kMostLevelsOfACause = 200;

// The first row of each run, and then the number of rows.
using Runs = std::vector<std::uint32_t>;

double cell_of(const Column& column, std::size_t r) {
  if (!column.is_categorical()) return column.values[r];
  return column.codes[r] < column.levels.size() ? static_cast<double>(column.codes[r]) : NAN;
}

bool same_cells(const Column& column, std::size_t r, std::size_t s) {
  const double a = cell_of(column, r);
  const double b = cell_of(column, s);
  return a == b || (std::isnan(a) && std::isnan(b));
}

// Numbers must rise or fall in all runs alike, and the rows of a level must stand together.
bool is_sorted_within(const Column& column, const Runs& runs) {
  double direction = 0;
  std::vector<std::size_t> run_of_level(column.levels.size(), SIZE_MAX);
  for (std::size_t run = 0; run + 1 < runs.size(); ++run) {
    double last = NAN;
    for (std::size_t r = runs[run]; r < runs[run + 1]; ++r) {
      const double value = cell_of(column, r);
      if (std::isnan(value) || value == last) continue;
      if (column.is_categorical() ? std::exchange(run_of_level[column.codes[r]], run) == run
                                  : (value - last) * direction < 0)
        return false;
      if (!std::isnan(last)) direction = value > last ? 1 : -1;
      last = value;
    }
  }
  return direction != 0;
}

Runs split_at_changes(const Runs& runs, const Column& column) {
  Runs finer;
  for (std::size_t run = 0; run + 1 < runs.size(); ++run) {
    for (std::uint32_t r = runs[run]; r < runs[run + 1]; ++r) {
      if (r == runs[run] || !same_cells(column, r, r - 1)) finer.push_back(r);
    }
  }
  finer.push_back(runs.back());
  return finer;
}

Runs runs_of_facts(const Dataset& data) {
  const RowFacts& facts = data.row_facts;
  Runs runs{0};
  for (std::uint32_t r = 1; r < data.rows && !facts.group.empty(); ++r) {
    if (facts.group[r] != facts.group[r - 1]) runs.push_back(r);
  }
  runs.push_back(data.rows);
  return runs;
}

// As in a table of counts that was written out: equal rows stand together.
bool equal_rows_stand_together(const Dataset& data) {
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t last = 0;
  for (std::size_t r = 0; r < data.rows; ++r) {
    std::uint64_t key = 1;
    for (const Column& column : data.columns)
      key = mix(key + std::hash<double>()(cell_of(column, r)));
    if (key != std::exchange(last, key) && !seen.insert(key).second) return false;
  }
  return 10 * seen.size() < 9 * data.rows;
}

struct Sorting {
  std::vector<Node> keys = {};  // the first decides first
  std::vector<Runs> runs;       // before each key, and after the last
};

Sorting sorting_of(const Dataset& data, Nodes nodes) {
  Sorting sorting{.runs = {runs_of_facts(data)}};
  while (data.row_facts.step.empty() &&
         kShortestRuns * (sorting.runs.back().size() - 1) <= data.rows) {
    Runs coarsest;
    Node key = kNoNode;
    for (const Node v : nodes) {
      if (!is_sorted_within(data.columns[v], sorting.runs.back())) continue;
      Runs finer = split_at_changes(sorting.runs.back(), data.columns[v]);
      if (key != kNoNode && finer.size() >= coarsest.size()) continue;
      coarsest = std::move(finer);
      key = v;
    }
    if (key == kNoNode) break;
    sorting.keys.push_back(key);
    sorting.runs.push_back(std::move(coarsest));
  }
  return sorting;
}

// Whether the column moves on at most rows of a run and, if it is of numbers, by the same step.
bool counts_within(const Column& column, const Runs& runs) {
  std::vector<double> steps;
  for (std::size_t run = 0; run + 1 < runs.size(); ++run) {
    for (std::size_t r = runs[run] + 1; r < runs[run + 1]; ++r) {
      const double step = std::abs(cell_of(column, r) - cell_of(column, r - 1));
      if (!std::isnan(step)) steps.push_back(column.is_categorical() ? std::min(step, 1.0) : step);
    }
  }
  if (steps.empty()) return false;
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  const auto is_usual = [usual = *middle](double step) {
    return std::abs(step - usual) < usual / 4;
  };
  return 4 * std::ranges::count_if(steps, is_usual) >= 3 * std::ssize(steps);
}

// Whether the last key may be the time. One that only breaks ties crosses its whole range within a
// few rows, and makes neighbours alike in all that it is related to.
bool last_key_may_be_time(const Dataset& data, const Sorting& sorting) {
  if (sorting.keys.empty()) return false;
  const Column& key = data.columns[sorting.keys.back()];
  const Runs& runs = sorting.runs[sorting.keys.size() - 1];
  return kRowsOfALongRun * (runs.size() - 1) <= data.rows || counts_within(key, runs) ||
         is_sorted_within(key, {0, runs.back()});
}

// A row, whose difference from the next row is set against that from a further one.
struct RowPair {
  std::uint32_t row;
  std::uint32_t further;
};

// further(row, its run) may give 0 for none.
template <class Further>
std::vector<RowPair> pairs_in(const Dataset& data, const Runs& runs, Further&& further) {
  const std::size_t most = std::clamp<std::size_t>(200'000 / data.size(), 1000, 10'000);
  std::vector<RowPair> pairs;
  std::size_t run = 0;
  for (std::uint32_t r = 0; r < data.rows; r += (data.rows / most) | 1) {
    while (runs[run + 1] <= r) ++run;
    if (r + 1 == runs[run + 1] || !data.row_facts.follows(r + 1)) continue;
    if (const std::uint32_t other = further(r, run); other > 0) pairs.push_back({r, other});
  }
  return pairs;
}

// For each pair: 1 if only the further row differs, -1 if only the next one does, and otherwise 0.
std::vector<double> contrasts_of_labels(const Column& column, const std::vector<RowPair>& pairs) {
  const Level* codes = column.codes.data();
  const std::size_t levels = column.levels.size();
  std::vector<double> result(pairs.size());
  std::ranges::transform(pairs, result.begin(), [=](const RowPair& pair) {
    const Level own = codes[pair.row];
    const Level next = codes[pair.row + 1];
    const Level further = codes[pair.further];
    const int is_complete = std::max({own, next, further}) < levels ? 1 : 0;
    return is_complete * ((further != own ? 1 : 0) - (next != own ? 1 : 0));
  });
  return result;
}

// Ordered values lie in between, by their squared distances.
std::vector<double> contrasts(const Column& column, const Column* trend,
                              const std::vector<RowPair>& pairs) {
  if (column.kind == ColumnKind::label) return contrasts_of_labels(column, pairs);
  const auto change = [](const Column& of, std::size_t from, std::size_t to) {
    return cell_of(of, to) - cell_of(of, from);
  };
  double slope = 0;
  if (trend != nullptr && !column.is_categorical()) {
    double squares = 0;
    for (const auto& [r, further] : pairs) {
      const double product = change(column, r, further) * change(*trend, r, further);
      if (std::isnan(product)) continue;
      slope += product;
      squares += std::pow(change(*trend, r, further), 2);
    }
    slope = squares > 0 ? slope / squares : 0;
  }
  const auto distance = [&](std::size_t from, std::size_t to) {
    const double d = change(column, from, to) - (slope == 0 ? 0 : slope * change(*trend, from, to));
    return d * d;
  };
  std::vector<double> result;
  result.reserve(pairs.size());
  for (const auto& [r, further] : pairs) {
    const double far = distance(r, further);
    const double near = distance(r, r + 1);
    const double contrast = (far - near) / (far + near);
    // Among equal values, the trend alone would decide.
    const bool all_tie = same_cells(column, r, r + 1) && same_cells(column, r, further);
    result.push_back(std::isfinite(contrast) && !all_tie ? contrast : 0);
  }
  return result;
}

double z_of_mean(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) /
         std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 1.0));
}

enum class Neighbours : std::uint8_t { alike, alike_or_opposed };

// The columns that show it, if it is beyond chance. One such column alone makes no false edge.
std::vector<Node> columns_with(Neighbours sought, const Dataset& data, Nodes nodes,
                               const Column* trend, const std::vector<RowPair>& pairs,
                               const Context& context) {
  std::vector<std::vector<double>> own(nodes.size());
  context.parallel_for(nodes.size(), [&](std::size_t i, int) {
    own[i] = contrasts(data.columns[nodes[i]], trend, pairs);
  });
  const auto strength = [&](double value) {
    return sought == Neighbours::alike ? value : std::abs(value);
  };
  const double least_own_z = std::sqrt(kLeastOwnZ * kLeastOwnZ + std::log1p(nodes.size()));
  std::vector<double> joint(pairs.size());
  std::vector<Node> shown;
  std::size_t certain = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double z = strength(z_of_mean(own[i]));
    const double sum = strength(std::reduce(own[i].begin(), own[i].end()));
    const bool shows = z >= 1.5 && sum >= kLeastContrast * static_cast<double>(pairs.size());
    if (shows) shown.push_back(nodes[i]);
    if (shows && z > least_own_z) {
      ++certain;
    } else {
      std::ranges::transform(joint, own[i], joint.begin(), std::plus());
    }
  }
  const double least_joint_z = certain == 0 ? kLeastJointZ : kLeastZOfTheRest;
  const bool stands_out =
      certain >= 2 || (shown.size() >= 2 && strength(z_of_mean(joint)) > least_joint_z);
  return stands_out ? shown : std::vector<Node>();
}

// `bounds` is the size of a key's `Runs`. Codes with many values are read as numbers.
bool are_enough_subjects(const Dataset& data, std::size_t bounds, Nodes others) {
  const bool may_be_cause =
      4 * std::ranges::count_if(others, [&](Node v) { return data.is_categorical(v); }) >=
      3 * std::ssize(others);
  return bounds > (may_be_cause ? kMostLevelsOfACause : kFewestSubjects);
}

// Whether in most columns the rows of one run of the first key resemble each other more than
// those of the next.
bool runs_are_subjects(const Dataset& data, const Sorting& sorting, Nodes others,
                       const Context& context) {
  if (sorting.keys.empty() || !data.row_facts.group.empty()) return false;
  const Runs& runs = sorting.runs[1];
  if (!are_enough_subjects(data, runs.size(), others)) return false;
  const Column& key = data.columns[sorting.keys[0]];
  if (key.kind == ColumnKind::label && key.levels.size() <= kMostLabelsOfACause) return false;
  const auto in_next_run = [&](std::uint32_t r, std::size_t run) -> std::uint32_t {
    const std::uint32_t other = r + 1 - runs[run] + runs[run + 1];
    return run + 2 < runs.size() && other < runs[run + 2] ? other : 0;
  };
  const std::size_t alike =
      columns_with(Neighbours::alike, data, others, key.is_categorical() ? nullptr : &key,
                   pairs_in(data, runs, in_next_run), context)
          .size();
  return alike > 0 && 2 * alike >= others.size();
}

void take_as_groups(Dataset& data, const Sorting& sorting, Findings& findings) {
  const Runs& runs = sorting.runs[1];
  for (std::uint32_t run = 0; run + 1 < runs.size(); ++run)
    data.row_facts.group.resize(runs[run + 1], run);
  findings.add(Finding::found_groups, data.names[sorting.keys[0]]);
}

// A regression cannot hold so many labels fixed, wherever their rows stand. So the table is sorted
// by the column with the most, if that shows subjects.
std::optional<Node> find_scattered_subjects(Dataset& data, Nodes nodes, Findings& findings,
                                            const Context& context) {
  Node key = kNoNode;
  std::size_t most = kMostLabelsOfACause;
  for (const Node v : nodes) {
    const Column& column = data.columns[v];
    if (column.kind != ColumnKind::label || column.missing > 0 || column.levels.size() <= most ||
        kShortestRuns * column.levels.size() > data.rows)
      continue;
    key = v;
    most = column.levels.size();
  }
  std::vector<Node> others(nodes.begin(), nodes.end());
  std::erase(others, key);
  if (key == kNoNode || !are_enough_subjects(data, most + 1, others)) return std::nullopt;
  std::vector<std::uint32_t> order(data.rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t r) { return data.columns[key].codes[r]; });
  Dataset sorted = select_rows(data, order);
  const Runs whole = runs_of_facts(sorted);
  const Sorting sorting{{key}, {whole, split_at_changes(whole, sorted.columns[key])}};
  if (!runs_are_subjects(sorted, sorting, others, context)) return std::nullopt;
  data = std::move(sorted);
  take_as_groups(data, sorting, findings);
  return key;
}

}  // namespace

std::optional<Node> find_dependent_rows(Dataset& data, Findings& findings, const Context& context) {
  RowFacts& facts = data.row_facts;
  if (facts.lags > 0) return std::nullopt;
  std::vector<Node> nodes = data.file_order;
  std::erase_if(nodes, [&](Node v) { return is_constant(data, v); });
  const std::vector<Node> varying = nodes;
  const Sorting sorting = sorting_of(data, nodes);
  std::erase_if(nodes, [&](Node v) { return std::ranges::count(sorting.keys, v) > 0; });

  const bool has_subjects = runs_are_subjects(data, sorting, nodes, context);
  if (has_subjects) take_as_groups(data, sorting, findings);

  // Pairs stay within the ties of the keys. Only a last key that may be the time lets them cross,
  // unless it has few levels, and its trend is then taken off.
  const bool has_short_runs = kShortestRuns * (sorting.runs.back().size() - 1) > data.rows;
  const bool has_inner_key = sorting.keys.size() > (has_subjects ? 1 : 0);
  const Column* trend = has_inner_key && last_key_may_be_time(data, sorting)
                            ? &data.columns[sorting.keys.back()]
                            : nullptr;
  if (trend != nullptr && !has_short_runs && trend->is_categorical()) trend = nullptr;
  const Runs& runs = sorting.runs[sorting.keys.size() - (trend == nullptr ? 0 : 1)];
  // Further keys are not sought among so few ties, and would pass for dependence.
  const bool may_hide_keys = has_inner_key && has_short_runs && trend == nullptr;
  // In the order of time, a slow drift counts too.
  const std::size_t reach = std::max<std::size_t>(data.rows / (facts.step.empty() ? 100 : 4), 5);
  const auto some_way_on = [&](std::uint32_t r, std::size_t run) -> std::uint32_t {
    const std::size_t most = std::min<std::size_t>(reach, runs[run + 1] - 1 - r);
    return most < 2 ? 0 : r + most - mix(r) % (most / 2);
  };
  const std::vector<Node> alike = columns_with(Neighbours::alike_or_opposed, data, nodes, trend,
                                               pairs_in(data, runs, some_way_on), context);
  if (!alike.empty() && !may_hide_keys &&
      !(facts.step.empty() && equal_rows_stand_together(data))) {
    facts.is_serial = true;
    for (const Node v : alike) findings.add(Finding::dependent_rows, data.names[v]);
  }
  if (facts.group.empty() && facts.step.empty() && !facts.is_serial)
    return find_scattered_subjects(data, varying, findings, context);
  if (!has_subjects || data.columns[sorting.keys[0]].kind != ColumnKind::label) return std::nullopt;
  return sorting.keys[0];
}

std::optional<Dataset> without_groups_of_a_node(const Dataset& data, const Names& nodes,
                                                const Context& context) {
  const std::vector<std::uint32_t>& group = data.row_facts.group;
  const auto is_key = [&](const std::string& name) {
    const std::optional<Node> v = data.names.find(name);
    if (!v) return false;
    const Column& column = data.columns[*v];
    const auto cell = [&](std::size_t r) {
      return column.is_categorical() ? column.codes[r] : column.values[r];
    };
    std::array<bool, 2> moves = {};  // down, up
    for (std::size_t r = 1; r < data.rows; ++r) {
      const double step = cell(r) - cell(r - 1);
      if (std::isnan(step)) continue;
      if ((step == 0) != (group[r] == group[r - 1])) return false;
      if (step != 0) moves[step > 0 ? 1 : 0] = true;
    }
    return column.kind == ColumnKind::label || moves[0] != moves[1];
  };
  const auto key = group.empty() ? nodes.all().end() : std::ranges::find_if(nodes.all(), is_key);
  if (key == nodes.all().end()) return std::nullopt;
  context.warn(fmt::format(
      "{} is a node of the graph, so it stays a variable and makes no groups here", *key));
  Dataset ungrouped = data;
  ungrouped.row_facts.group.clear();
  return ungrouped;
}

}  // namespace sepset
