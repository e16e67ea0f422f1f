#include "sepset/io/tables/table_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"

namespace sepset {
namespace {

// The sample ends at `kMostRecords`, or at `kEnoughRecords` once it has `kEnoughCells`.
constexpr std::size_t kMostRecords = 100;
constexpr std::size_t kEnoughRecords = 12;
constexpr std::size_t kEnoughCells = 2000;

constexpr std::size_t kMostNameBytes = 10000;

struct Record {
  std::vector<std::string> cells;  // without the empty ones at the end
  std::size_t width = 0;           // with them
  std::size_t start = 0;
  std::size_t end = 0;
};

bool is_number(const std::string& cell) { return number_with_any_mark(cell).has_value(); }

// The first records, as one delimiter parts them.
class Sample {
 public:
  Sample(const Text& text, char delimiter, std::size_t begin, bool starts_with_header)
      : delimiter_(delimiter) {
    read(text, begin);
    if (records_.empty()) return;
    const bool commented = uncomment_header(text);
    find_width();
    if (!starts_with_header && !commented) find_header();
  }

  char delimiter() const { return delimiter_; }
  bool empty() const { return records_.empty(); }
  const Record& header() const { return records_[header_]; }
  bool has_title() const { return header_ > 0; }

  // The number of records that the delimiter explains.
  std::size_t fit() const {
    if (empty() || header().cells.size() < 2) return 0;
    return 1 +
           std::ranges::count_if(rows(), [&](const Record& row) { return row.width == usual_; });
  }

  // R's write.table gives the column of row names no cell in the header.
  bool header_lacks_row_names() const {
    const std::size_t width = header().width + 1;
    if (rows().size() < 2 || width != width_) return false;
    std::set<std::string_view> names;
    return std::ranges::all_of(rows(), [&](const Record& row) {
      return row.width != width || row.cells.empty() || names.insert(row.cells[0]).second;
    });
  }

  bool header_is_data() const {
    const std::vector<std::string>& cells = header().cells;
    std::size_t numbers = 0;
    std::size_t fractions = 0;
    for (const std::string& cell : cells) {
      const auto value = number_with_any_mark(cell);
      numbers += value || MissingMarkers{}.matches(cell);
      fractions += value && *value != std::trunc(*value);
    }
    return numbers == cells.size() || 2 * fractions > cells.size() ||
           2 * recurring(header_) > cells.size();
  }

 private:
  std::span<const Record> rows() const { return std::span(records_).subspan(header_ + 1); }

  void read(const Text& text, std::size_t begin) {
    RecordScanner scanner(text, delimiter_, begin, text.size());
    std::size_t cells = 0;
    try {
      while (records_.size() < (cells < kEnoughCells ? kMostRecords : kEnoughRecords) &&
             scanner.next()) {
        Record record{scanner.cleaned(), scanner.cells(), scanner.start(), scanner.position()};
        while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
        cells += record.width;
        records_.push_back(std::move(record));
      }
    } catch (const Error&) {
      return;  // The delimiter may be wrong. If it is chosen, reading meets the fault again.
    }
  }

  // NumPy's savetxt writes the header as a comment, the last one above rows of numbers.
  bool uncomment_header(const Text& text) {
    const auto is_comment = [&](const Record& record) {
      return text.view().substr(record.start).starts_with("# ");
    };
    const auto is_numbers = [&](const Record& record) {
      return is_comment(record) || std::ranges::all_of(record.cells, [](const std::string& cell) {
               return is_number(cell) || MissingMarkers{}.matches(cell);
             });
    };
    const auto first_row = std::ranges::find_if_not(records_, is_comment);
    if (first_row == records_.begin() || first_row == records_.end() ||
        !std::all_of(first_row, records_.end(), is_numbers)) {
      return false;
    }
    Record header = first_row[-1];
    if (delimiter_ == kSpaces) {
      header.cells.erase(header.cells.begin());
      --header.width;
    } else {
      // `#` alone is a name, and so is `# of visits`.
      if (header.cells[0].size() <= 2 || header.cells[0].starts_with("# of ")) return false;
      header.cells[0] = clean_cell(std::string_view(header.cells[0]).substr(2));
    }
    if (header.width != first_row->width) return false;
    header_ = first_row - records_.begin() - 1;
    records_[header_] = std::move(header);
    return true;
  }

  void find_width() {
    std::map<std::size_t, std::size_t> counts;
    for (const Record& record : records_) {
      if (record.width > 1) ++counts[record.width];
    }
    for (const Record& record : records_) {
      if (counts[record.width] > counts[usual_]) usual_ = record.width;
    }
    // Some record must have the usual width, or `find_header` would find none.
    const bool any_single =
        std::ranges::any_of(records_, [](const Record& record) { return record.width == 1; });
    if (any_single && 3 * counts[usual_] < records_.size()) usual_ = 1;
    for (const Record& record : records_) {
      if (record.width == usual_) width_ = std::max(width_, record.cells.size());
    }
  }

  // How many cells of a record occur again below, in their own column.
  std::size_t recurring(std::size_t index) const {
    const std::vector<std::string>& cells = records_[index].cells;
    std::size_t count = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto repeats = [&](const Record& row) {
        return i < row.cells.size() && row.cells[i] == cells[i];
      };
      count +=
          !cells[i].empty() && std::ranges::any_of(std::span(records_).subspan(index + 1), repeats);
    }
    return count;
  }

  bool could_be_header(std::size_t index) const {
    const std::vector<std::string>& cells = records_[index].cells;
    const std::size_t numbers = std::ranges::count_if(cells, is_number);
    return index + 1 < records_.size() && 2 * numbers < cells.size() && recurring(index) == 0;
  }

  // Where the first full record is data, the header is above it and has another width.
  void find_header() {
    while (records_[header_].cells.size() != width_) ++header_;
    if (header_ == 0 || could_be_header(header_)) return;
    while (header_ > 0 && !could_be_header(--header_)) continue;
  }

  char delimiter_;
  std::vector<Record> records_;
  std::size_t usual_ = 1;  // the commonest number of cells
  std::size_t width_ = 0;  // that number, without empty columns at the end
  std::size_t header_ = 0;
};

Sample best_sample(const Text& text, std::size_t begin, bool starts_with_header) {
  Sample best(text, '\t', begin, starts_with_header);
  for (const char delimiter : {';', ',', '|', kSpaces}) {
    Sample sample(text, delimiter, begin, starts_with_header);
    const auto has_delimiter = [&](const std::string& name) {
      return name.find(best.delimiter()) != std::string::npos;
    };
    // Spaces beside another delimiter are padding.
    if (delimiter == kSpaces && sample.fit() > 0 && best.fit() > 0 &&
        std::ranges::any_of(sample.header().cells, has_delimiter)) {
      continue;
    }
    if (sample.fit() > best.fit() || (best.fit() == 0 && delimiter == ','))
      best = std::move(sample);
  }
  return best;
}

// Excel's first line `sep=;`.
std::optional<char> declared_delimiter(const Text& text) {
  const std::string line =
      lowercase(text.view().substr(0, std::min<std::size_t>(text.next_line(0), 8)));
  const std::size_t at = line.starts_with('"') ? 1 : 0;
  if (line.compare(at, 4, "sep=") != 0 || line.size() < at + 6) return std::nullopt;
  const char delimiter = line[at + 4];
  if (std::string_view(",;\t| ").find(delimiter) == std::string_view::npos) return std::nullopt;
  return delimiter;
}

void require_usable_names(const Text& text, const TableLayout& layout) {
  require_variables_within_limit(layout.names.size());
  std::map<std::string_view, std::size_t> columns;
  std::size_t column = layout.first_cell;
  for (const std::string& name : layout.names) {
    ++column;
    text.require_utf8(name);
    if (name.size() > kMostNameBytes) {
      fail(
          "line {}: the name of column {} is longer than the limit of {} bytes; check the quotes, "
          "or give --delimiter",
          text.line_at(layout.header), column, kMostNameBytes);
    }
    if (name.empty()) {
      fail("line {}: column {} has no name; name it or remove it", text.line_at(layout.header),
           column);
    }
    if (const auto [first, fresh] = columns.emplace(name, column); !fresh) {
      fail(
          "line {}: duplicate name '{}', in columns {} and {}; the header must give each column "
          "its own name",
          text.line_at(layout.header), name, first->second, column);
    }
  }
}

}  // namespace

TableLayout find_layout(const Text& text, std::optional<char> delimiter,
                        std::optional<std::size_t> header_line) {
  std::size_t begin = 0;
  if (const auto declared = declared_delimiter(text)) {
    delimiter = delimiter.value_or(*declared);
    begin = text.next_line(0);
  }
  if (header_line) begin = 0;
  for (std::size_t line = 1; line < header_line.value_or(1); ++line) {
    begin = text.next_line(begin);
    if (begin == text.size())
      fail("--header names line {}, but the last is {}", *header_line, line);
  }
  const Sample sample = delimiter ? Sample(text, *delimiter, begin, header_line.has_value())
                                  : best_sample(text, begin, header_line.has_value());
  if (sample.empty() || sample.header().cells.empty()) {
    RecordScanner(text, sample.delimiter(), begin, text.size()).next();  // throws at a bad quote
    fail("the file is empty; a table needs a header and rows of data");
  }
  const Record& header = sample.header();
  if (!header_line && sample.header_is_data()) {
    fail(
        "line {0} looks like data, not like the names of the columns; add a header above it, or "
        "give --header {0} if these are the names",
        text.line_at(header.start));
  }
  TableLayout layout{sample.delimiter(), header.cells, 0, header.start, header.end, {}};
  if (sample.has_title()) {
    layout.notes.push_back(fmt::format("header on line {}", text.line_at(header.start)));
  }
  const bool unnamed = layout.names[0].empty();
  if (unnamed) layout.names.erase(layout.names.begin());
  if (unnamed || sample.header_lacks_row_names()) {
    layout.first_cell = 1;
    layout.notes.emplace_back("row names left out");
  }
  require_usable_names(text, layout);
  return layout;
}

}  // namespace sepset
