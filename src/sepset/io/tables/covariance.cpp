#include "sepset/io/tables/covariance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"
#include "sepset/io/tables/decimal_mark.hpp"

namespace sepset {
namespace {

constexpr std::string_view kKnowledge = "/knowledge";
constexpr double kMostRows = 1e15;

std::size_t skip_comments(const Text& text, std::size_t at) {
  for (;;) {
    const std::size_t start = std::min(text.view().find_first_not_of(" \t\n", at), text.size());
    const std::string_view rest = text.view().substr(start);
    if (!rest.starts_with("//") && !rest.starts_with("# ")) return at;
    at = text.next_line(start);
  }
}

// Real files have `/knowledge` right after the last number, with no line end between. Others leave
// it out, and start with the heading of a section.
std::size_t end_of_matrix(const Text& text) {
  constexpr std::array<std::string_view, 6> kHeadings = {kKnowledge,       "addtemporal",
                                                         "forbiddirect",   "requiredirect",
                                                         "forbiddengroup", "requiredgroup"};
  constexpr std::size_t kLongestHeadingLine = 64;
  for (std::size_t at = skip_comments(text, 0); at < text.size();
       at = skip_comments(text, text.next_line(at))) {
    const std::string_view line = text.view().substr(at, text.next_line(at) - at);
    if (const std::size_t place = line.find(kKnowledge); place != std::string_view::npos)
      return at + place;
    if (line.size() < kLongestHeadingLine &&
        std::ranges::count(kHeadings, lowercase(trim(line))) > 0)
      return at;
  }
  return text.size();
}

// The lines of the matrix, each as its cells that are not empty.
class Lines {
 public:
  explicit Lines(const Text& text) : text_(text), end_(end_of_matrix(text)) {}

  // Empty at the end.
  std::vector<std::string> next(char delimiter) {
    std::vector<std::string> cells;
    while (cells.empty()) {
      RecordScanner scanner(text_, delimiter, skip_comments(text_, position_), end_);
      if (!scanner.next()) break;
      start_ = scanner.start();
      position_ = scanner.position();
      cells = scanner.cleaned();
      for (std::string& cell : cells) {
        if (position_ > end_) cell = clean_cell(cell.substr(0, cell.find(kKnowledge)));
      }
      std::erase(cells, "");
    }
    return cells;
  }

  // The first of tab, semicolon and comma on the next line with text.
  char next_delimiter() const {
    const std::string_view rest = trim(text_.view().substr(skip_comments(text_, position_)));
    const std::string_view line = trim(rest.substr(0, rest.find('\n')));
    for (const char delimiter : {'\t', ';', ','}) {
      if (line.find(delimiter) != std::string_view::npos) return delimiter;
    }
    return kSpaces;
  }

  // A line that holds one word, which a spreadsheet follows with empty cells.
  std::string next_word() {
    const std::vector<std::string> cells = next(next_delimiter());
    return cells.size() == 1 ? cells[0] : "";
  }

  std::size_t line() const { return text_.line_at(start_); }
  bool has_knowledge() const { return end_ < text_.size(); }

 private:
  const Text& text_;
  std::size_t end_;
  std::size_t start_ = 0;
  std::size_t position_ = 0;
};

bool is_heading(const std::string& word) { return lowercase(word) == "/covariance"; }

bool are_numbers(const std::vector<std::string>& cells) {
  return std::ranges::all_of(
      cells, [](const auto& cell) { return number_with_any_mark(cell).has_value(); });
}

std::optional<std::size_t> sample_size(const std::string& word) {
  const auto size = parse_number(word);
  if (!size || *size < 0 || *size > kMostRows || *size != std::trunc(*size)) return std::nullopt;
  return static_cast<std::size_t>(*size);
}

void append_entry(GivenCovariance& given, const std::string& cell, const Lines& lines) {
  const auto value = number_with_any_mark(cell);
  if (!value || !std::isfinite(*value)) {
    fail("line {}: '{}' is {}; the matrix needs a number in every place", lines.line(), cell,
         MissingMarkers{}.matches(cell) ? "a missing entry" : "not a finite number");
  }
  given.entries.push_back(*value);
  given.rounding.push_back(rounding_of(cell));
}

std::vector<double> mirrored(const std::vector<double>& triangle, std::size_t size) {
  std::vector<double> full(size * size);
  auto entry = triangle.begin();
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) full[i * size + j] = full[j * size + i] = *entry++;
  }
  return full;
}

void read_matrix(Lines& lines, char delimiter, GivenCovariance& given) {
  const std::size_t size = given.names.size();
  bool square = false;
  for (std::size_t row = 0; row < size; ++row) {
    const std::vector<std::string> cells = lines.next(delimiter);
    if (cells.empty()) {
      fail("the matrix ends after {}, but there are {}; add the rest", counted(row, "row"),
           counted(size, "name"));
    }
    if (row == 0) square = cells.size() == size;
    if (const std::size_t wanted = square ? size : row + 1; cells.size() != wanted) {
      fail(
          "line {} has {}, but the row of '{}' needs {}; give the lower triangle with its "
          "diagonal, or the whole matrix",
          lines.line(), counted(cells.size(), "number"), given.names[row], wanted);
    }
    for (const std::string& cell : cells) append_entry(given, cell, lines);
  }
  if (!lines.next(delimiter).empty()) {
    fail("line {}: the matrix has more rows than the {}", lines.line(), counted(size, "name"));
  }
  if (square) return;
  given.entries = mirrored(given.entries, size);
  given.rounding = mirrored(given.rounding, size);
}

}  // namespace

double rounding_of(std::string_view number) {
  const std::size_t end = std::min(number.find_first_of("eE"), number.size());
  const std::size_t point = number.find_first_of(".,");
  const double decimals = point < end ? static_cast<double>(end - point - 1) : 0;
  const double exponent =
      end < number.size() ? parse_number(number.substr(end + 1)).value_or(0) : 0;
  return 0.5 * std::pow(10.0, exponent - decimals);
}

bool looks_like_covariance(const Text& text) {
  const std::string_view start = trim(text.view().substr(skip_comments(text, 0), Text::kPadding));
  if (start.empty() || start.find_first_of("/\"0123456789") != 0) return false;
  try {
    Lines lines(text);
    const std::string word = lines.next_word();
    if (!sample_size(word)) return is_heading(word);
    // The number may be a table's title, such as a year. But a table has full rows, and only by
    // chance as many as columns.
    const char delimiter = lines.next_delimiter();
    const std::size_t names = lines.next(delimiter).size();
    const char parting = delimiter == '\t' ? kSpaces : delimiter;
    if (names < 2) return false;
    const std::vector<std::string> first = lines.next(parting);
    if (!are_numbers(first)) return false;
    if (first.size() == 1) return true;
    std::size_t rows = 1;
    while (rows <= names && !lines.next(parting).empty()) ++rows;
    return rows == names;
  } catch (const Error&) {
    return false;  // the table reader reports a faulty quote
  }
}

GivenCovariance parse_covariance(const Text& text, const Context& context) {
  text.require_utf8(text.view());
  Lines lines(text);
  std::string word = lines.next_word();
  if (is_heading(word)) word = lines.next_word();
  const auto rows = sample_size(word);
  if (!rows) {
    fail(
        "line {}: a covariance file starts with the sample size, alone on its line; a table of "
        "rows must not be named *.cov.txt",
        lines.line());
  }
  GivenCovariance given;
  given.rows = *rows;
  const char delimiter = lines.next_delimiter();
  given.names = lines.next(delimiter);
  require_variables_within_limit(given.names.size());
  if (are_numbers(given.names)) {
    fail("line {}: the names of the variables must follow the sample size", lines.line());
  }
  read_matrix(lines, delimiter == '\t' ? kSpaces : delimiter, given);
  if (lines.has_knowledge()) {
    context.warn(
        "the knowledge after the covariance matrix is used only if --knowledge names this file");
  }
  return given;
}

}  // namespace sepset
