#include "sepset/io/formats/csv_cells.hpp"

#include "sepset/data/cells.hpp"
#include "sepset/io/formats/format_limits.hpp"
#include "sepset/io/text/records.hpp"

namespace sepset {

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

void for_each_record(std::string_view text,
                     const std::function<void(std::vector<std::string>)>& visit) {
  const Text lines(std::string(text), "");
  const std::size_t first = std::min(lines.view().find_first_not_of(" \n"), lines.size());
  RecordScanner records(lines, header_delimiter(lines.view().substr(first)), 0, lines.size());
  while (records.next()) {
    std::vector<std::string> cells = records.cleaned();
    for (std::string& cell : cells) unprotect_formula(cell);
    try {
      visit(std::move(cells));
    } catch (const Error& error) {
      fail("line {}: {}", lines.line_at(records.start()), error.what());
    }
  }
}

}  // namespace sepset
