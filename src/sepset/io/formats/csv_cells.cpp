#include "sepset/io/formats/csv_cells.hpp"

#include "sepset/data/cells.hpp"
#include "sepset/io/formats/format_limits.hpp"

namespace sepset {
namespace {

// A spreadsheet pads its rows with empty cells.
std::vector<std::string> unpadded_cells(const RecordScanner& record) {
  std::vector<std::string> cells = record.cleaned();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

// The cells of the line that starts here, as far as the last that is not empty. None if its quotes
// are faulty.
std::vector<std::string> cells_of_line(const Text& text, std::size_t start, char delimiter) {
  try {
    RecordScanner scanner(text, delimiter, start, text.next_line(start));
    return scanner.next() ? unpadded_cells(scanner) : std::vector<std::string>{};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

std::string csv_cell(std::string text) {
  if (looks_like_formula(text)) text = fmt::format("'{}", text);
  if (text.find_first_of(",;\t\r\n\" #") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::vector<std::string> name_cells(const Names& names, std::string_view format) {
  require_names_without(names, "", format);
  std::vector<std::string> cells;
  for (const std::string& name : names.all()) {
    std::string back = clean_cell(cells.emplace_back(csv_cell(name)));
    unprotect_formula(back);
    if (back != name) {
      cannot_hold(format, fmt::format("the name '{}', which would be read as '{}'", name, back));
    }
  }
  return cells;
}

char header_delimiter(std::string_view text) {
  for (const char delimiter : {'\t', ';', ','}) {
    bool quoted = false;
    for (const char c : text) {
      quoted ^= c == '"';
      if (c == delimiter && !quoted) return delimiter;
      if (c == '\n' && !quoted) break;
    }
  }
  return kSpaces;
}

bool is_arc_header(const std::vector<std::string>& cells, char delimiter) {
  const auto place = [&](std::string_view word) {
    return std::ranges::find(cells, word, lowercase) - cells.begin();
  };
  const auto from = place("from");
  const auto to = place("to");
  if (std::max(from, to) == std::ssize(cells)) return false;
  if (cells[0].starts_with("//") || cells[0].starts_with("# ")) return false;
  if (delimiter != kSpaces) return true;
  // Among words, only `type` may stand between the two.
  return !cells[0].starts_with('#') && (std::abs(from - to) == 1 || 2 * place("type") == from + to);
}

std::optional<TableStart> find_table(const Text& text, const IsFirstRow& is_first_row) {
  constexpr int kMostTitleLines = 20;
  std::optional<char> declared;
  int titles = 0;
  for (std::size_t at = 0; at < text.size() && titles <= kMostTitleLines; at = text.next_line(at)) {
    const std::string_view line = text.view().substr(at, text.next_line(at) - at - 1);
    if (line.size() == 5 && line.starts_with("sep=") && line[4] != '"') {
      declared = line[4];
    } else if (!trim(line).empty()) {
      const char delimiter = declared.value_or(header_delimiter(line));
      if (is_first_row(cells_of_line(text, at, delimiter), delimiter)) {
        return TableStart{at, delimiter};
      }
      if (!line.starts_with('#') && !line.starts_with("//")) ++titles;
    }
  }
  return std::nullopt;
}

void for_each_record(std::string_view text, const IsFirstRow& is_first_row,
                     const std::function<void(std::vector<std::string>)>& visit) {
  const Text lines(std::string(text), "");
  const TableStart start =
      find_table(lines, is_first_row).value_or(TableStart{0, header_delimiter(trim(lines.view()))});
  RecordScanner records(lines, start.delimiter, start.offset, lines.size());
  while (records.next()) {
    std::vector<std::string> cells = unpadded_cells(records);
    if (cells.empty()) continue;
    for (std::string& cell : cells) unprotect_formula(cell);
    try {
      visit(std::move(cells));
    } catch (const Error& error) {
      fail("line {}: {}", lines.line_at(records.start()), error.what());
    }
  }
}

}  // namespace sepset
