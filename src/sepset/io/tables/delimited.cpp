#include "sepset/io/tables/delimited.hpp"

#include <algorithm>
#include <cctype>

#include "sepset/data/count_table.hpp"
#include "sepset/io/tables/matrix_table.hpp"
#include "sepset/io/tables/table_body.hpp"

namespace sepset {
namespace {

// The sample has up to `kSampleRows` rows; a wide table's has fewer, but `kLeastSampleRows`.
constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kLeastSampleRows = 8;
constexpr std::size_t kSampleCells = 4000;

TableLayout layout_with_plain_names(const Text& text, const DelimitedOptions& options) {
  TableLayout layout = find_layout(text, options.delimiter, options.header_line);
  for (std::string& name : layout.names) unprotect_formula(name);
  return layout;
}

class TableReader {
 public:
  TableReader(const Text& text, const DelimitedOptions& options, const MissingMarkers& missing,
              const Context& context)
      : text_(text),
        options_(options),
        context_(context),
        layout_(layout_with_plain_names(text, options)),
        plan_{std::vector(layout_.names.size(), Storage::labels), options.decimal,
              ColumnMarkers(missing, layout_.names)},
        evidence_(layout_.delimiter) {}

  // Returns whether any column is skipped.
  bool skip_unused(const Selection& selection) {
    const Names names(layout_.names);
    const NodeSet chosen = choose_columns(names, selection);
    if (std::ranges::any_of(layout_.names, is_name_of_counts)) return false;
    for (std::size_t i = 0; i < layout_.names.size(); ++i) {
      const std::string& name = layout_.names[i];
      if (!contains(chosen, names.at(name)) && !has_role(i) &&
          std::ranges::count(selection.where, name, &RowFilter::column) == 0) {
        plan_.storage[i] = Storage::none;
      }
    }
    return std::ranges::count(plan_.storage, Storage::none) > 0;
  }

  Table read() {
    const std::size_t sample_end = find_sample_end();
    read_until(sample_end);
    if (table_.rows == 0) {
      fail("line {}: no rows of data follow the header", text_.line_at(layout_.header));
    }
    if (sample_end < text_.size()) {
      choose_storage();
      read_all();
    }
    if (!options_.decimal) evidence_.require_clear();
    respell_labels();
    warn_of_totals();
    if (layout_.first_cell == 1 && table_.rows == layout_.names.size()) read_row_names();
    table_.notes = layout_.notes;
    if (plan_.mark == Decimal::comma) table_.notes.emplace_back("decimal commas");
    return std::move(table_);
  }

 private:
  bool has_role(std::size_t i) const {
    return options_.has_role && options_.has_role(layout_.names[i]);
  }

  std::size_t find_sample_end() const {
    RecordScanner scanner(text_, layout_.delimiter, layout_.body, text_.size());
    std::size_t rows =
        std::clamp(kSampleCells / layout_.names.size(), kLeastSampleRows, kSampleRows);
    while (rows > 0 && scanner.next()) --rows;
    return scanner.position();
  }

  void read_row_names() {
    RecordScanner scanner(text_, layout_.delimiter, layout_.body, text_.size());
    while (scanner.next()) table_.row_names.push_back(clean_cell(scanner.raw(0)));
  }

  void read_until(std::size_t end) {
    table_ = {};  // frees the last attempt first
    table_ = read_body(text_, layout_, end, plan_, context_);
    if (options_.decimal) return;
    evidence_.add(table_.columns);
    plan_.mark = evidence_.mark();
  }

  // Values, for numbers that seldom repeat. They must not hide a doubt about the decimal mark.
  void choose_storage() {
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      const std::string& name = layout_.names[i];
      if (options_.keeps_spelling && options_.keeps_spelling(name)) continue;
      const auto is_value = [&, &missing = plan_.missing.of(name)](const std::string& label) {
        return (plan_.mark != Decimal::comma && parse_number(label)) || missing.matches(label) ||
               (plan_.mark && respell_number(label, *plan_.mark));
      };
      const std::vector<std::string>& labels = table_.columns[i].labels;
      if (4 * labels.size() > 3 * std::min<std::size_t>(table_.rows, 40) &&
          std::ranges::all_of(labels, is_value) && (plan_.mark || layout_.delimiter != ';')) {
        plan_.storage[i] = Storage::values;
      }
    }
  }

  // A column that does not fit its storage tries the other one, and then goes without. One
  // with a role is kept as text instead.
  void read_all() {
    const std::vector<Storage> guess = plan_.storage;
    std::vector<TableColumn> unfit(guess.size());
    for (bool again = true; again;) {
      const std::optional<Decimal> mark = plan_.mark;
      read_until(text_.size());
      again = plan_.mark != mark && std::ranges::count(guess, Storage::values) > 0;
      if (plan_.mark != mark && (again || plan_.storage != guess)) {
        plan_.storage = guess;
        again = true;
        continue;
      }
      for (std::size_t i = 0; i < guess.size(); ++i) {
        TableColumn& column = table_.columns[i];
        Storage& storage = plan_.storage[i];
        if (guess[i] == Storage::none || !column.codes.empty() || !column.values.empty()) continue;
        if (storage == Storage::text) continue;
        if (column.overflow) unfit[i] = column;
        if (storage == Storage::labels && has_role(i)) {
          storage = Storage::text;
          again = true;
        } else if (storage == guess[i]) {
          storage = storage == Storage::labels ? Storage::values : Storage::labels;
          again = true;
        } else {
          storage = Storage::none;
          column = unfit[i];
        }
      }
    }
  }

  void respell_labels() {
    const Decimal mark = plan_.mark.value_or(Decimal::point);
    for (TableColumn& column : table_.columns) {
      const MissingMarkers& missing = plan_.missing.of(column.name);
      for (std::string& label : column.cells.empty() ? column.labels : column.cells) {
        if (missing.matches(label)) {
          if (!missing.words.empty()) note_marker(label, column.markers_met);
          label.clear();
        } else if (auto plain = respell_number(label, mark)) {
          label = std::move(*plain);
        } else if (const Quantity amount = split_unit(label); amount.has_symbol()) {
          const auto number = respell_number(amount.number, mark);
          if (number && *number != amount.number) label = *number + std::string(amount.unit);
        } else {
          unprotect_formula(label);
        }
      }
    }
  }

  // A last row that starts with `Total`, unless that is a category of other rows too.
  void warn_of_totals() const {
    const std::size_t last = text_.view().find_last_not_of(" \t\n,;");
    const std::size_t start = text_.view().rfind('\n', last) + 1;
    const std::string_view line = trim(text_.view().substr(start));
    const std::string first = lowercase(clean_cell(line.substr(0, line.find(layout_.delimiter))));
    if (first != "total" && first != "totals" && first != "grand total" && first != "sum") return;
    const std::vector<Level>& codes = table_.columns[0].codes;
    if (layout_.first_cell == 0 && !codes.empty() && std::ranges::count(codes, codes.back()) > 1)
      return;
    context_.warn(fmt::format(
        "line {} is read as data, but looks like a row of totals; if it is one, remove it",
        text_.line_at(start)));
  }

  const Text& text_;
  const DelimitedOptions& options_;
  const Context& context_;
  TableLayout layout_;
  BodyPlan plan_;
  DecimalEvidence evidence_;
  Table table_;
};

Table read_selected(const Text& text, const DelimitedOptions& options,
                    const MissingMarkers& missing, const Selection& selection,
                    const Context& context) {
  TableReader reader(text, options, missing, context);
  if (!reader.skip_unused(selection)) return reader.read();
  // The faults of the other columns are of no interest.
  const auto read_whole = [&](const Context& channels) -> std::optional<Table> {
    try {
      return TableReader(text, options, missing, channels).read();
    } catch (const Error&) {
      return std::nullopt;
    }
  };
  Table table;
  try {
    table = reader.read();
  } catch (const Error&) {
    // The other columns may settle the decimal mark.
    if (auto whole = read_whole(context)) return std::move(*whole);
    throw;
  }
  if (!may_be_matrix(table)) return table;
  Context silent = context;
  silent.on_warning = nullptr;
  return read_whole(silent).value_or(std::move(table));
}

// R's write.table puts a backslash before a quote inside a cell, where others double the quote.
std::string with_doubled_quotes(std::string_view text) {
  std::string doubled(text);
  for (std::size_t at = text.find("\\\""); at != std::string_view::npos;
       at = text.find("\\\"", at + 2))
    doubled[at] = '"';
  return doubled;
}

}  // namespace

char parse_delimiter(std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "comma") return ',';
  if (name == "semicolon") return ';';
  if (name == "tab" || name == "\\t" || name == "\t") return '\t';
  if (name == "space" || name == " ") return kSpaces;
  if (name.size() == 1 && name != "\"" && std::ispunct(static_cast<unsigned char>(name[0])) != 0) {
    return name[0];
  }
  fail("unknown delimiter '{}'; choose comma, tab, semicolon, space or a punctuation mark", word);
}

Table parse_delimited(const Text& text, const DelimitedOptions& options,
                      const MissingMarkers& missing, const Selection& selection,
                      const Context& context) {
  try {
    return read_selected(text, options, missing, selection, context);
  } catch (const Error& fault) {
    // In other files a backslash is an ordinary character, so R's reading comes second.
    if (text.view().find("\\\"") == std::string_view::npos) throw;
    try {
      return read_selected(Text(with_doubled_quotes(text.view()), ""), options, missing, selection,
                           context);
    } catch (const Error&) {
      throw Error(fault);
    }
  }
}

}  // namespace sepset
