#include "sepset/data/count_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sepset/base/random.hpp"
#include "sepset/data/role_cells.hpp"

namespace sepset {
namespace {

constexpr double kLeastChancePairs = 5;
constexpr std::size_t kMostCrossedLevels = 20;  // more may be subjects, or measurements
constexpr std::string_view kNameFromR = "Freq";

bool is_spoken_for(const std::string& name, const TypingOptions& options) {
  const auto names_it = [&](const std::string& word) {
    return matches_pattern(word, name) || word.starts_with(name + "=");
  };
  return options.roles.has(name) || std::ranges::any_of(options.numeric, names_it) ||
         std::ranges::any_of(options.categorical, names_it) ||
         std::ranges::any_of(options.ordinal, names_it) ||
         std::ranges::any_of(options.selection.exclude, names_it);
}

// By row, with NaN for a word or a missing cell.
std::vector<double> plain_numbers_of(const TableColumn& column) {
  if (column.codes.empty()) return column.values;
  require_labelled_codes(column);
  std::vector<double> by_code;
  by_code.reserve(column.labels.size() + 1);
  for (const std::string& label : column.labels)
    by_code.push_back(parse_number(label).value_or(NAN));
  by_code.push_back(NAN);
  std::vector<double> values;
  values.reserve(column.codes.size());
  for (const Level code : column.codes) values.push_back(by_code[code]);
  return values;
}

bool is_whole_number(double x) { return x == std::trunc(x); }

// R also writes shares and sums of weights under its name.
bool may_hold_counts(const TableColumn& column, std::size_t rows) {
  if (column.declared != Declared::nothing) return false;
  const std::vector<double> values = plain_numbers_of(column);
  return values.size() == rows && std::ranges::all_of(values, [&](double x) {
           return x >= 0 && (is_whole_number(x) || column.name == kNameFromR);
         });
}

// The combinations of some columns' cells, and what chance would make of them.
class CellCombinations {
 public:
  explicit CellCombinations(std::size_t rows) : hashes_(rows) {}

  // Returns false, and adds nothing, if no cell repeats. Missing cells are one more level.
  bool add(const std::vector<std::uint32_t>& ranks) {
    const std::size_t rows = hashes_.size();
    std::vector<double> counts(rows + 1);
    for (const std::size_t rank : ranks) ++counts[std::min(rank, rows)];
    std::erase(counts, 0);
    if (counts.size() == rows) return false;
    double agreeing = 0;
    for (const double count : counts) agreeing += count * count;
    chance_ *= agreeing / std::pow(static_cast<double>(rows), 2);
    most_levels_ = std::max(most_levels_, counts.size());
    possible_ *= static_cast<double>(counts.size());
    for (std::size_t row = 0; row < rows; ++row) hashes_[row] = mix(hashes_[row] + ranks[row] + 1);
    return true;
  }

  bool have_few_levels() const { return most_levels_ <= kMostCrossedLevels; }

  bool are_distinct() {
    std::ranges::sort(hashes_);
    return std::ranges::adjacent_find(hashes_) == hashes_.end();
  }

  bool would_repeat_by_chance() const {
    const auto rows = static_cast<double>(hashes_.size());
    return possible_ == rows || chance_ * rows * (rows - 1) / 2 >= kLeastChancePairs;
  }

 private:
  std::vector<std::uint64_t> hashes_;
  double chance_ = 1;  // that two rows agree
  double possible_ = 1;
  std::size_t most_levels_ = 0;
};

// Equal cells get equal numbers below the number of rows, whatever they hold.
std::vector<std::uint32_t> cell_classes(const TableColumn& column, const TableFacts& facts) {
  if (has_text(column)) return role_words(column, facts).codes;
  std::vector<double> sorted = column.values;
  std::erase_if(sorted, [](double x) { return std::isnan(x); });
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> classes;
  classes.reserve(column.values.size());
  for (const double x : column.values) {
    const auto place = std::ranges::lower_bound(sorted, x) - sorted.begin();
    classes.push_back(std::isnan(x) ? kNoRoleCode : static_cast<std::uint32_t>(place));
  }
  return classes;
}

// Such as the row names of R, after a passage through pandas.
bool numbers_the_rows(const TableColumn& column) {
  const std::vector<double> values = plain_numbers_of(column);
  const auto is_no_step = [](double x, double next) { return !(next == x + 1); };
  return std::ranges::adjacent_find(values, is_no_step) == values.end();
}

const TableColumn* candidate_for_counts(const Table& table, const TypingOptions& options) {
  const TableColumn* found = nullptr;
  for (const TableColumn& column : table.columns) {
    if (!is_name_of_counts(column.name) || (found != nullptr && found->name == kNameFromR))
      continue;
    if (may_hold_counts(column, table.rows)) found = &column;
  }
  return found == nullptr || is_spoken_for(found->name, options) ? nullptr : found;
}

}  // namespace

bool is_name_of_counts(const std::string& column) {
  constexpr std::array<std::string_view, 4> kNames = {"freq", "n", "count", "counts"};
  return std::ranges::count(kNames, lowercase(column)) > 0;
}

std::optional<std::string> find_counts(const Table& table, const TypingOptions& options) {
  const RoleOptions& roles = options.roles;
  if (roles.frequency || roles.weights || roles.time || roles.lags > 0 || table.rows < 4)
    return std::nullopt;
  const TableColumn* counts = candidate_for_counts(table, options);
  if (counts == nullptr) return std::nullopt;
  const std::string& name = counts->name;

  const ColumnMarkers markers({}, {});
  const TableFacts facts{table.rows, {}, markers, false};
  CellCombinations combinations(table.rows);
  std::vector<std::uint32_t> parts(table.rows);
  for (std::size_t row = 0; row < table.rows; ++row)
    parts[row] = static_cast<std::uint32_t>(part_of_row(table.parts, row));
  combinations.add(parts);
  bool is_certain = true;
  for (const TableColumn& column : table.columns) {
    if (&column == counts) continue;
    const std::vector<std::uint32_t> classes = cell_classes(column, facts);
    if (classes.size() != table.rows) return std::nullopt;
    if (combinations.add(classes)) continue;
    if (!numbers_the_rows(column)) return std::nullopt;
    is_certain = is_certain && std::ranges::count(options.selection.exclude, column.name) > 0;
  }
  const bool is_crossed = combinations.would_repeat_by_chance() && combinations.are_distinct();
  const bool is_from_r = name == kNameFromR;
  if (!is_crossed && !(is_from_r && combinations.have_few_levels())) return std::nullopt;
  // Subjects crossed with visits may have a count as their outcome.
  is_certain =
      is_certain && is_crossed && (is_from_r || (combinations.have_few_levels() && !roles.group));
  if (!is_certain || std::ranges::count(options.selection.needed, name) > 0) {
    fail(
        "this looks like a table of counts; if column '{}' says how often each row occurred, name "
        "it with --frequency, and if it is a variable, with --numeric",
        name);
  }
  return name;
}

}  // namespace sepset
