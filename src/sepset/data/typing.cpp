#include "sepset/data/typing.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <map>
#include <set>

namespace sepset {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

// What a label stands for. The order is that of levels.
struct Meaning {
  enum Kind : std::uint8_t { number, word, missing };
  Kind kind = missing;
  double value = 0;
  std::string_view text = {};

  friend auto operator<=>(const Meaning&, const Meaning&) = default;
};

struct TypedColumn {
  Column column;
  TypeReason reason = TypeReason::numbers;
  std::string warning = {};
};

std::string spell(double value) { return fmt::format("{}", value + 0.0); }  // -0 becomes 0

// Whether these distinct numbers, found in so many cells, are categories.
bool are_few_integers(const std::set<double>& distinct, std::size_t cells) {
  return distinct.size() <= kMostIntegerLevels &&
         (distinct.size() <= 2 || 2 * distinct.size() <= cells) &&
         std::ranges::all_of(distinct,
                             [](double x) { return std::isfinite(x) && x == std::trunc(x); });
}

// Stops once there are more than `most`.
std::set<double> distinct_values(const std::vector<double>& values, std::size_t most) {
  std::set<double> distinct;
  for (const double value : values) {
    if (!std::isnan(value)) distinct.insert(value);
    if (distinct.size() > most) break;
  }
  return distinct;
}

std::string place(const TableColumn& source, std::size_t row) {
  return fmt::format("row {}, column '{}'", row + 1, source.name);
}

[[noreturn]] void refuse_word(const TableColumn& source, const StrayWord& word, ColumnType type) {
  fail("{}: '{}' is not a number; correct it, name it with --missing, or {}",
       place(source, word.row), word.text,
       type == ColumnType::numeric ? "do not ask for numbers (--numeric, or a test of numbers)"
                                   : "name the column with --categorical");
}

[[noreturn]] void refuse_levels(const TableColumn& source) {
  fail("column '{}' has more than the limit of {} categories; group them or remove the column",
       source.name, kMostLevels);
}

Column numbers_column(const TableColumn& source, std::vector<double> values) {
  Column column;
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isfinite(values[row])) continue;
    if (std::isinf(values[row])) {
      fail("{}: the value is infinite ({}); correct it, or name it with --missing",
           place(source, row), values[row]);
    }
    ++column.missing;
  }
  column.values = std::move(values);
  return column;
}

Column categories_of_values(const TableColumn& source) {
  const std::set<double> distinct = distinct_values(source.values, kMostLevels);
  if (distinct.size() > kMostLevels) refuse_levels(source);
  const std::vector<double> sorted(distinct.begin(), distinct.end());
  Column column;
  column.categorical = true;
  for (const double value : sorted) column.levels.push_back(spell(value));
  column.codes.reserve(source.values.size());
  for (const double value : source.values) {
    const auto level = std::isnan(value) ? sorted.end() : std::ranges::lower_bound(sorted, value);
    column.codes.push_back(static_cast<Level>(level - sorted.begin()));
    column.missing += level == sorted.end();
  }
  return column;
}

TypedColumn type_values(TableColumn& source, ColumnType type, const MissingMarkers& markers) {
  std::vector<double>& values = source.values;
  for (const std::string& word : markers.words) {
    if (const auto marker = number_with_any_mark(word))
      std::ranges::replace(values, *marker, kMissing);
  }
  if (type == ColumnType::categorical) return {categories_of_values(source)};
  if (type == ColumnType::automatic) {
    const std::set<double> distinct = distinct_values(values, kMostIntegerLevels);
    const auto present = [](double value) { return !std::isnan(value); };
    if (!distinct.empty() && distinct.size() <= kMostIntegerLevels &&
        are_few_integers(distinct, std::ranges::count_if(values, present))) {
      return {categories_of_values(source), TypeReason::few_integers};
    }
  }
  return {numbers_column(source, std::move(values))};
}

// Types a column of codes. All decisions are made on its labels and their counts.
class LabelledColumn {
 public:
  LabelledColumn(TableColumn& source, MissingMarkers markers)
      : source_(source), counts_(source.labels.size() + 1), meanings_(counts_.size()) {
    if (source.labels.size() > kMostLevels) refuse_levels(source);
    if (source.declared_categorical) markers.defaults = false;
    count_codes();
    for (std::size_t code = 0; code < source.labels.size(); ++code) {
      const std::string& label = source.labels[code];
      if (counts_[code] == 0 || markers.matches(label)) continue;
      if (const auto value = parse_number(label)) {
        meanings_[code] = {Meaning::number, *value};
        numbers_.insert(*value);
        number_cells_ += counts_[code];
      } else {
        meanings_[code] = {Meaning::word, 0, label};
        words_.insert(label);
        word_cells_ += counts_[code];
      }
    }
  }

  TypedColumn take(ColumnType type) {
    if (type == ColumnType::categorical) return {categories()};
    const bool few = are_few_integers(numbers_, number_cells_);
    if (words_.empty()) {
      if (type == ColumnType::numeric || numbers_.empty() || !few) return {numbers()};
      return {categories(), TypeReason::few_integers};
    }
    const bool mostly_numbers = number_cells_ >= word_cells_ || numbers_.size() > words_.size();
    if (type == ColumnType::numeric || (mostly_numbers && !few)) {
      refuse_word(source_, first_word(), type);
    }
    std::string warning = number_cells_ > word_cells_ ? doubt(first_word()) : "";
    return {categories(), TypeReason::text, std::move(warning)};
  }

 private:
  // Neighbouring rows often agree, so they go to different counters that need not wait on each
  // other.
  void count_codes() {
    constexpr std::size_t kLanes = 4;
    std::vector<std::size_t> lanes(kLanes * counts_.size());
    std::size_t row = 0;
    for (const Level code : source_.codes) {
      if (code >= counts_.size()) fail("{}: the code has no label", place(source_, row));
      ++lanes[kLanes * code + row++ % kLanes];
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) counts_[i / kLanes] += lanes[i];
  }

  StrayWord first_word() const {
    const auto cell = std::ranges::find_if(
        source_.codes, [&](Level code) { return meanings_[code].kind == Meaning::word; });
    return {source_.labels[*cell], static_cast<std::size_t>(cell - source_.codes.begin())};
  }

  // Among numbered categories, `12+` is one more of them, but `oops` may be a slip.
  std::string doubt(const StrayWord& word) const {
    if (word.text.find_first_of("0123456789") != std::string::npos) return "";
    return fmt::format(
        "{}: '{}' is taken as one more category among numbers; if it is none, correct it or name "
        "it with --missing",
        place(source_, word.row), word.text);
  }

  Column numbers() const {
    std::vector<double> values;
    values.reserve(source_.codes.size());
    for (const Level code : source_.codes) {
      values.push_back(meanings_[code].kind == Meaning::number ? meanings_[code].value : kMissing);
    }
    return numbers_column(source_, std::move(values));
  }

  Column categories() {
    std::map<Meaning, Level> levels;
    for (const Meaning& meaning : meanings_) levels[meaning];
    Column column;
    column.categorical = true;
    for (auto& [meaning, level] : levels) {
      level = static_cast<Level>(column.levels.size());
      if (meaning.kind == Meaning::number) column.levels.push_back(spell(meaning.value));
      if (meaning.kind == Meaning::word) column.levels.emplace_back(meaning.text);
    }
    std::vector<Level> recoded;
    recoded.reserve(meanings_.size());
    for (const Meaning& meaning : meanings_) recoded.push_back(levels[meaning]);
    column.codes = std::move(source_.codes);
    for (Level& code : column.codes) code = recoded[code];
    column.missing = column.codes.size() - number_cells_ - word_cells_;
    return column;
  }

  TableColumn& source_;
  std::vector<std::size_t> counts_;  // by code
  std::vector<Meaning> meanings_;    // by code
  std::set<double> numbers_;
  std::set<std::string_view> words_;
  std::size_t number_cells_ = 0;
  std::size_t word_cells_ = 0;
};

TypedColumn type_column(TableColumn source, std::size_t rows, ColumnType asked,
                        const MissingMarkers& markers) {
  const bool declared = asked == ColumnType::automatic && source.declared_categorical;
  const ColumnType type = declared ? ColumnType::categorical : asked;
  if (source.overflow) {
    if (type == ColumnType::categorical) refuse_levels(source);
    fail(
        "{}: '{}' is not a number, and the column has more than the limit of {} categories; "
        "correct the cell, name it with --missing, or remove the column",
        place(source, source.overflow->row), source.overflow->text, kMostLevels);
  }
  if (const auto cells = source.values.size() + source.codes.size(); cells != rows) {
    fail("column '{}' has {}, but the table has {}", source.name, counted(cells, "row"), rows);
  }
  TypedColumn typed = source.codes.empty() ? type_values(source, type, markers)
                                           : LabelledColumn(source, markers).take(type);
  if (type != ColumnType::automatic) {
    typed.reason = declared ? TypeReason::declared : TypeReason::requested;
  }
  return typed;
}

// By node.
std::vector<ColumnType> asked_types(const Names& names, const TypingOptions& options) {
  std::vector<ColumnType> types(names.size(), options.all);
  const NodeSet categorical = names.at(options.categorical, "column");
  for (const Node v : categorical) types[v] = ColumnType::categorical;
  for (const Node v : names.at(options.numeric, "column")) {
    if (std::ranges::binary_search(categorical, v)) {
      fail("column '{}' is named by both --categorical and --numeric; choose one", names[v]);
    }
    types[v] = ColumnType::numeric;
  }
  return types;
}

// In the table's order, which also decides whose error is reported.
std::vector<TypedColumn> type_columns(Table& table, const Dataset& data,
                                      const TypingOptions& options, const Context& context) {
  const std::vector<ColumnType> types = asked_types(data.names, options);
  std::vector<TypedColumn> typed(table.columns.size());
  std::vector<std::exception_ptr> errors(typed.size());
  context.parallel_for(typed.size(), [&](std::size_t i, int) {
    try {
      typed[i] = type_column(std::move(table.columns[i]), table.rows, types[data.file_order[i]],
                             options.missing);
    } catch (const Error&) {
      errors[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  return typed;
}

}  // namespace

LoadedData make_dataset(Table table, const TypingOptions& options, const Context& context) {
  require_variables_within_limit(table.columns.size());
  if (table.columns.empty() || table.rows == 0) fail("the table has no rows of data");
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns) names.push_back(column.name);
  Dataset data;
  data.names = Names(names);
  data.rows = table.rows;
  for (const std::string& name : names) data.file_order.push_back(data.names.at(name));

  std::vector<TypedColumn> typed = type_columns(table, data, options, context);
  DataSummary summary;
  summary.rows = table.rows;
  summary.notes = std::move(table.notes);
  data.columns.resize(typed.size());
  for (std::size_t i = 0; i < typed.size(); ++i) {
    Column& column = typed[i].column;
    if (!typed[i].warning.empty()) context.warn(typed[i].warning);
    summary.columns.push_back(
        {names[i], column.categorical, typed[i].reason, column.levels.size(), column.missing});
    summary.missing += column.missing;
    data.columns[data.file_order[i]] = std::move(column);
  }
  return {std::move(data), std::move(summary)};
}

}  // namespace sepset
