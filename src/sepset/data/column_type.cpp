#include "sepset/data/column_type.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sepset/data/dates.hpp"
#include "sepset/data/label_meanings.hpp"
#include "sepset/data/letter_case.hpp"
#include "sepset/data/level_order.hpp"

namespace sepset {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

// Text is an identifier if it has this many cells, and nine distinct words to ten cells.
constexpr std::size_t kLeastIdentifiers = 10;

// So many distinct amounts with the same letters are numbers, even if a few cells are something
// else.
constexpr std::size_t kLeastAmountsBesideStrays = 20;

using Meaning = LabelMeanings::Meaning;

// Whether these distinct numbers, found in so many cells, are categories.
bool are_few_integers(const std::set<double>& distinct, std::size_t cells) {
  return !distinct.empty() && distinct.size() <= kMostIntegerLevels &&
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

// Such as 20240131.
template <class Numbers>
bool are_compact_dates(const Numbers& numbers) {
  const auto present = [](double x) { return !std::isnan(x); };
  return std::ranges::any_of(numbers, present) && std::ranges::all_of(numbers, [&](double x) {
           return !present(x) || compact_date_days(x).has_value();
         });
}

// Decisions about a column of codes are made on its labels and their counts.
class ColumnTyper {
 public:
  ColumnTyper(TableColumn& source, ColumnRequest request, const TableFacts& table)
      : source_(source),
        request_(std::move(request)),
        table_(table),
        markers_(table.missing.of(source.name)) {
    typed_.name = source.name;
    if (!wants(ColumnType::automatic)) {
      typed_.reason = TypeReason::requested;
    } else if (source.has_declared_levels()) {
      typed_.reason = TypeReason::declared;
      request_.type = ColumnType::categorical;
    }
  }

  TypedColumn take() {
    if (!source_.overflow) require_rows(source_, table_.rows);
    if (source_.overflow) {
      type_overflow(*source_.overflow);
    } else if (source_.declared == Declared::dates) {
      type_declared_dates();
    } else if (source_.codes.empty()) {
      type_values();
    } else {
      type_labels();
    }
    if (typed_.column.is_categorical()) settle_levels();
    return std::move(typed_);
  }

 private:
  bool wants(ColumnType type) const { return request_.type == type; }

  std::string place(std::size_t row) const { return table_.place(row, source_.name); }

  void doubt(Finding finding, std::string_view detail = "") {
    typed_.doubts.emplace_back(finding, with_detail(source_.name, detail));
  }

  bool keeps_labels() const {
    return source_.has_declared_levels() && wants(ColumnType::categorical);
  }

  // Naming the column as plain categories drops the order that its source declared.
  bool keeps_order() const {
    return source_.declared == Declared::ordered && (request_.ordered || !request_.named);
  }

  // Gives categories their kind, and their levels the order of that kind.
  void settle_levels() {
    Column& column = typed_.column;
    if (table_.merge_case) merge_letter_case(column);
    if (!request_.order.empty()) {
      sort_as_given(column, source_.name, request_.order, table_.merge_case);
    } else if (request_.ordered && !keeps_order() && source_.declared != Declared::dates &&
               !sort_by_numbers(column)) {
      fail(
          "--ordinal: the levels of column '{0}' ({1}) show no order; give it, as in "
          "{0}=low,mid,high",
          source_.name, listing(column.levels));
    }
    if (request_.ordered || keeps_order()) {
      column.kind = ColumnKind::ordered;
    } else if (wants(ColumnType::automatic) && sort_by_numbers(column)) {
      column.kind = ColumnKind::numbered;
    }
  }

  void omit(Omission why) {
    typed_.omitted = why;
    doubt(why == Omission::dates ? Finding::dates : Finding::text_identifier);
  }

  [[noreturn]] void refuse_word(const StrayWord& word) const {
    if (is_likely_marker(word.text)) {
      std::vector<std::string> likely = {word.text};
      for (const std::string_view other : labels_.words()) {
        if (is_likely_marker(other)) note_marker(other, likely);
      }
      fail(
          "{}: '{}' is not a number; the column has words that often mark a missing value ({}); "
          "if they do, name them with --missing",
          place(word.row), word.text, listing(likely));
    }
    fail("{}: '{}' is not a number; correct it, name it with --missing, or {}", place(word.row),
         word.text,
         wants(ColumnType::numeric) ? "do not ask for numbers (--numeric, or a test of numbers)"
                                    : "name the column with --categorical");
  }

  [[noreturn]] void refuse_levels() const {
    fail("column '{}' has more than the limit of {} categories; group them or --exclude it",
         source_.name, kMostLevels);
  }

  void type_overflow(const StrayWord& word) {
    const bool text = source_.mostly_words && !split_unit(word.text).has_symbol();
    if (text && !request_.insist) {
      return omit(is_date(word.text) ? Omission::dates : Omission::identifiers);
    }
    if (wants(ColumnType::categorical)) refuse_levels();
    fail(
        "{}: '{}' is not a number, and the column has more than the limit of {} categories; "
        "correct the cell, name it with --missing, or --exclude the column",
        table_.source_place(word.row, source_.name), word.text, kMostLevels);
  }

  // For a column without words: whether it becomes categories. Notes a forced conversion.
  bool numbers_are_categories(bool few) {
    if (wants(ColumnType::automatic)) {
      if (few) typed_.reason = TypeReason::few_integers;
      return few;
    }
    if (wants(ColumnType::numeric) && few && !request_.named) doubt(Finding::forced_numbers);
    return wants(ColumnType::categorical);
  }

  void note_forced_categories() {
    const std::size_t levels = typed_.column.levels.size();
    if (typed_.reason == TypeReason::requested && !request_.ordered &&
        levels > kMostIntegerLevels) {
      doubt(Finding::forced_categories, counted(levels, "level"));
    }
  }

  void type_values() {
    std::vector<double>& values = source_.values;
    blank_markers(source_, markers_, values);
    if (are_compact_dates(values)) {
      if (!request_.insist) return omit(Omission::dates);
      if (wants(ColumnType::numeric)) {
        for (double& value : values) value = compact_date_days(value).value_or(kMissing);
        typed_.reason = TypeReason::days;
        return keep_numbers(std::move(values));
      }
    }
    const std::set<double> distinct = distinct_values(values, kMostIntegerLevels);
    const auto present = [](double value) { return !std::isnan(value); };
    const bool few = distinct.size() <= kMostIntegerLevels &&
                     are_few_integers(distinct, std::ranges::count_if(values, present));
    if (!numbers_are_categories(few)) return keep_numbers(std::move(values));
    categories_of_values(spell_number);
    note_forced_categories();
  }

  void type_declared_dates() {
    if (!request_.insist) return omit(Omission::dates);
    blank_markers(source_, markers_, source_.values);
    if (wants(ColumnType::categorical)) return categories_of_values(spell_days);
    typed_.reason = TypeReason::days;
    keep_numbers(std::move(source_.values));
  }

  void keep_numbers(std::vector<double> values) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (std::isfinite(values[row])) continue;
      if (std::isinf(values[row])) {
        fail("{}: the value is infinite ({}); correct it, or name it with --missing", place(row),
             values[row]);
      }
      ++typed_.column.missing;
    }
    typed_.column.values = std::move(values);
  }

  void categories_of_values(std::string (&label_of)(double)) {
    const std::set<double> distinct = distinct_values(source_.values, kMostLevels);
    if (distinct.size() > kMostLevels) refuse_levels();
    const std::vector<double> sorted(distinct.begin(), distinct.end());
    Column& column = typed_.column;
    column.kind = ColumnKind::label;
    for (const double value : sorted) column.levels.push_back(label_of(value));
    column.codes.reserve(source_.values.size());
    for (const double value : source_.values) {
      const auto level = std::isnan(value) ? sorted.end() : std::ranges::lower_bound(sorted, value);
      column.codes.push_back(static_cast<Level>(level - sorted.begin()));
      column.missing += level == sorted.end();
    }
  }

  void type_labels() {
    if (source_.labels.size() > kMostLevels) refuse_levels();
    if (source_.has_declared_levels()) markers_.defaults = false;
    labels_ = LabelMeanings(source_, markers_, keeps_labels());
    if (keeps_labels() &&
        (labels_.words().empty() || keeps_order() || labels_.most_cells_are_words_that(is_date))) {
      categories();
      return note_forced_categories();
    }
    if (labels_.most_cells_are_words_that(is_date)) return type_dates();
    const bool had_words = !labels_.words().empty();
    if (!wants(ColumnType::categorical) && had_words) drop_unit();
    if (!labels_.words().empty()) return type_words();
    const bool few = are_few_integers(labels_.numbers(), labels_.number_cells());
    if (!had_words && are_compact_dates(labels_.numbers())) {
      source_.values = labels_.values();
      return type_values();
    }
    if (!numbers_are_categories(few)) return keep_numbers(labels_.values());
    categories();
    note_forced_categories();
  }

  void type_dates() {
    if (!request_.insist) return omit(Omission::dates);
    if (wants(ColumnType::categorical)) return categories();
    if (const auto other = labels_.first_cell([](const Meaning& m) { return !is_date(m.text); })) {
      fail("{}: '{}' is not a date; correct it, or name it with --missing", place(other->row),
           other->text);
    }
    const std::optional<DateOrder> order =
        date_order({labels_.words().begin(), labels_.words().end()});
    if (!order) {
      fail(
          "column '{}': dates such as '{}' can be read in more than one way, or in none; write "
          "them all as 2024-01-31",
          source_.name, *labels_.words().begin());
    }
    labels_.convert_words(
        [&](std::string_view word) { return days(word, *order).value_or(kMissing); });
    typed_.reason = TypeReason::days;
    keep_numbers(labels_.values());
  }

  // `12%`, `$5` and `70 kg` are numbers, if the whole column has one unit. Letters count as a unit
  // only past the levels that categories such as `1a` and `2a` would have.
  void drop_unit() {
    const bool many = labels_.words().size() > kMostIntegerLevels;
    std::map<std::string, std::size_t> words_by_unit;
    for (const std::string_view word : labels_.words()) {
      const Quantity quantity = split_unit(word);
      if (parse_number(quantity.number)) ++words_by_unit[std::string(quantity.unit)];
    }
    const auto commonest =
        std::ranges::max_element(words_by_unit, {}, [](const auto& entry) { return entry.second; });
    const std::string unit = commonest == words_by_unit.end() ? "" : commonest->first;
    const auto differs = [&](const Meaning& meaning) {
      const Quantity quantity = split_unit(meaning.text);
      const bool is_singular = quantity.unit.size() > 1 && std::string(quantity.unit) + "s" == unit;
      return (quantity.unit != unit && !is_singular) || !parse_number(quantity.number);
    };
    const std::optional<StrayWord> other = labels_.first_cell(differs);
    if (!unit.empty() && !other && (many || split_unit(*labels_.words().begin()).has_symbol())) {
      labels_.convert_words([&](std::string_view word) {
        const std::string number = split_unit(word).number;
        return markers_.matches(number) ? kMissing : parse_number(number).value_or(kMissing);
      });
      return doubt(Finding::unit, unit);
    }
    const auto is_amount = [](std::string_view word) {
      const Quantity quantity = split_unit(word);
      return quantity.has_symbol() || (quantity.unit.empty() && quantity.number.find(',') + 1 > 0);
    };
    // `21st` and `157B` are no amounts.
    const bool is_measure =
        !unit.empty() && unit != "th" && (unit.size() > 1 || lowercase(unit) == unit);
    const bool has_strays =
        is_measure && commonest->second >= kLeastAmountsBesideStrays &&
        10 * commonest->second >= 9 * (labels_.words().size() + labels_.numbers().size());
    if (!has_strays && !labels_.most_cells_are_words_that(is_amount)) return;
    if (!many) return doubt(Finding::amounts, *labels_.words().begin());
    const StrayWord word = other.value_or(labels_.first_word());
    fail(
        "{}: '{}' is not a plain number with the unit of the others; write the column without "
        "units and grouping, name the cell with --missing, or the column with --categorical",
        place(word.row), word.text);
  }

  void type_words() {
    const bool mostly_numbers = labels_.number_cells() >= labels_.word_cells() ||
                                labels_.numbers().size() > labels_.words().size();
    const std::size_t cells = labels_.word_cells() + labels_.number_cells();
    if (!request_.insist && !mostly_numbers && cells >= kLeastIdentifiers &&
        10 * (labels_.words().size() + labels_.numbers().size()) >= 9 * cells) {
      return omit(Omission::identifiers);
    }
    if (wants(ColumnType::numeric)) refuse_word(labels_.first_word());
    if (wants(ColumnType::automatic)) {
      if (mostly_numbers && !labels_.numbers().empty() &&
          !are_few_integers(labels_.numbers(), labels_.number_cells())) {
        refuse_word(labels_.first_word());
      }
      typed_.reason = TypeReason::text;
      if (labels_.number_cells() > labels_.word_cells()) doubt_word(labels_.first_word());
    }
    categories();
  }

  // Among numbered categories, `12+` is one more of them, but `oops` may be a slip.
  void doubt_word(const StrayWord& word) {
    if (word.text.find_first_of("0123456789") != std::string::npos) return;
    typed_.doubts.emplace_back(Finding::stray_word,
                               fmt::format("{}: '{}'", place(word.row), word.text));
  }

  void categories() {
    if (!keeps_labels()) {
      const std::vector<std::string> merged = labels_.merged_spellings();
      if (!merged.empty()) doubt(Finding::merged_spellings, listing(merged, 3));
    }
    typed_.column = labels_.categories(std::move(source_.codes), keeps_order());
  }

  TableColumn& source_;
  ColumnRequest request_;
  const TableFacts& table_;
  MissingMarkers markers_;
  TypedColumn typed_;
  LabelMeanings labels_;  // of a column of codes
};

}  // namespace

TypedColumn type_column(TableColumn source, ColumnRequest request, const TableFacts& table) {
  return ColumnTyper(source, std::move(request), table).take();
}

}  // namespace sepset
