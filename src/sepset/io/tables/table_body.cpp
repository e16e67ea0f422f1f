#include "sepset/io/tables/table_body.hpp"

#include <algorithm>
#include <cmath>
#include <exception>

#include "sepset/io/tables/cell_dictionary.hpp"
#include "sepset/io/tables/short_decimal.hpp"
#include "sepset/platform/huge_pages.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLeastChunkBytes = std::size_t{1} << 18;
constexpr std::size_t kBatchCells = 4096;
constexpr std::size_t kLeastBatchRows = 16;

// The lines that one thread reads, and what it found.
struct Chunk {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t first_row = 0;  // where it writes in the columns
  std::size_t rows = 0;       // a bound, until it has been read
  std::size_t stop = 0;       // past `end` if a quoted cell runs on
  std::vector<CellDictionary> dictionaries;
  std::vector<std::optional<StrayWord>> words;
  std::vector<std::size_t> word_counts;
  std::vector<std::vector<std::string>> markers_met;
  std::exception_ptr error;
};

// One column of a batch of rows.
struct Cells {
  const char* text;
  const Offset* bounds;
  std::size_t stride;
  std::size_t rows;

  std::string_view operator[](std::size_t row) const {
    const Offset* bound = bounds + row * stride;
    return {text + bound[0], bound[1] - bound[0] - 1};
  }
};

// Closes the gaps that empty lines have left between the chunks.
template <class Cell>
void close_gaps(std::vector<Cell>& cells, const std::vector<Chunk>& chunks) {
  auto end = cells.begin();
  for (const Chunk& chunk : chunks) {
    const auto first = cells.begin() + chunk.first_row;
    end = first == end ? end + chunk.rows : std::copy(first, first + chunk.rows, end);
  }
  cells.erase(end, cells.end());
}

class BodyReader {
 public:
  BodyReader(const Text& text, const TableLayout& layout, const BodyPlan& plan,
             const Context& context)
      : text_(text),
        layout_(layout),
        plan_(plan),
        context_(context),
        width_(layout.first_cell + layout.names.size()) {}

  // Gives nothing if a chunk started inside a quoted cell.
  std::optional<Table> read(std::size_t end, std::size_t chunk_count) {
    allocate(divide(end, chunk_count));
    context_.parallel_for(chunks_.size(), [&](std::size_t i, int) {
      try {
        read_chunk(chunks_[i]);
      } catch (const Error&) {
        chunks_[i].error = std::current_exception();
      }
    });
    for (const Chunk& chunk : chunks_) {
      if (chunk.error) std::rethrow_exception(chunk.error);
      if (chunk.stop > chunk.end && &chunk != &chunks_.back()) return std::nullopt;
      table_.rows += chunk.rows;
    }
    context_.parallel_for(table_.columns.size(), [&](std::size_t column, int) {
      if (plan_.storage[column] == Storage::labels) join_labels(column);
      if (plan_.storage[column] == Storage::values) join_values(column);
      if (plan_.storage[column] == Storage::text) join_text(column);
    });
    return std::move(table_);
  }

 private:
  // Returns a bound on the rows: each needs a line, and a byte for every cell.
  std::size_t divide(std::size_t end, std::size_t count) {
    chunks_.resize(count);
    const std::size_t share = (end - layout_.body) / count;
    for (std::size_t i = 0; i < count; ++i) {
      chunks_[i].begin = i == 0 ? layout_.body : chunks_[i - 1].end;
      chunks_[i].end = i + 1 == count ? end : text_.next_line(layout_.body + (i + 1) * share);
    }
    context_.parallel_for(count, [&](std::size_t i, int) {
      Chunk& chunk = chunks_[i];
      const std::size_t most = (chunk.end - chunk.begin) / width_ + 1;
      for (std::size_t at = chunk.begin; at < chunk.end && chunk.rows < most; ++chunk.rows) {
        at = text_.next_line(at);
      }
    });
    std::size_t rows = 0;
    for (Chunk& chunk : chunks_) {
      chunk.first_row = rows;
      rows += chunk.rows;
    }
    return rows;
  }

  void allocate(std::size_t rows) {
    table_.columns.resize(layout_.names.size());
    context_.parallel_for(table_.columns.size(), [&](std::size_t i, int) {
      TableColumn& column = table_.columns[i];
      column.name = layout_.names[i];
      if (plan_.storage[i] == Storage::labels) resize_on_huge_pages(column.codes, rows);
      if (plan_.storage[i] == Storage::values) resize_on_huge_pages(column.values, rows);
      if (plan_.storage[i] == Storage::text) column.cells.resize(rows);
    });
  }

  void read_chunk(Chunk& chunk) {
    chunk.rows = 0;
    chunk.dictionaries.resize(table_.columns.size());
    chunk.words.resize(table_.columns.size());
    chunk.word_counts.resize(table_.columns.size());
    chunk.markers_met.resize(table_.columns.size());
    RecordScanner scanner(text_, layout_.delimiter, chunk.begin, chunk.end);
    const std::size_t stride = width_ + 1;
    const std::size_t batch_rows = std::max(kLeastBatchRows, kBatchCells / width_);
    std::vector<Offset> bounds(batch_rows * stride);
    for (std::size_t rows = batch_rows; rows == batch_rows; chunk.rows += rows) {
      for (rows = 0; rows < batch_rows && scanner.next(); ++rows) {
        if (scanner.cells() != width_) require_only_empty_extras(scanner);
        std::copy_n(scanner.bounds().begin(), stride, &bounds[rows * stride]);
      }
      for (std::size_t column = 0; column < table_.columns.size(); ++column) {
        const Cells cells{text_.data(), &bounds[layout_.first_cell + column], stride, rows};
        if (plan_.storage[column] == Storage::labels) read_labels(cells, chunk, column);
        if (plan_.storage[column] == Storage::values) read_values(cells, chunk, column);
        if (plan_.storage[column] == Storage::text) read_text(cells, chunk, column);
      }
    }
    chunk.stop = scanner.position();
  }

  void require_only_empty_extras(const RecordScanner& record) const {
    std::size_t cells = record.cells();
    while (cells > width_ && clean_cell(record.raw(cells - 1)).empty()) --cells;
    if (cells == width_) return;
    fail("line {} has {}, but the header on line {} calls for {}; {}",
         text_.line_at(record.start()), counted(cells, "cell"), text_.line_at(layout_.header),
         width_,
         cells < width_ ? "give every row all its cells, and remove any notes below the table"
                        : "name every column, and quote any cell that holds the delimiter");
  }

  void read_labels(const Cells cells, Chunk& chunk, std::size_t column) {
    CellDictionary& dictionary = chunk.dictionaries[column];
    Level* codes = table_.columns[column].codes.data() + chunk.first_row + chunk.rows;
    for (std::size_t row = 0; row < cells.rows; ++row) codes[row] = dictionary.code(cells[row]);
  }

  void read_text(const Cells cells, const Chunk& chunk, std::size_t column) {
    std::string* text = table_.columns[column].cells.data() + chunk.first_row + chunk.rows;
    for (std::size_t row = 0; row < cells.rows; ++row) {
      text_.require_utf8(cells[row]);
      text[row] = clean_cell(cells[row]);
    }
  }

  void join_text(std::size_t index) {
    TableColumn& column = table_.columns[index];
    close_gaps(column.cells, chunks_);
    column.overflow = StrayWord{column.cells.at(0), 0};
  }

  void read_values(const Cells cells, Chunk& chunk, std::size_t column) {
    double* values = table_.columns[column].values.data() + chunk.first_row + chunk.rows;
    const char mark = plan_.mark == Decimal::comma ? ',' : '.';
    const MissingMarkers& missing = plan_.missing.of(layout_.names[column]);
    for (std::size_t row = 0; row < cells.rows; ++row) {
      if (parse_short_decimal(cells[row], mark, values[row])) continue;
      if (const auto value = mark == '.' ? parse_number(trim(cells[row])) : std::nullopt) {
        values[row] = *value;
        continue;
      }
      std::string cell = clean_cell(cells[row]);
      if (missing.matches(cell)) {
        values[row] = std::nan("");
        if (!missing.words.empty()) note_marker(cell, chunk.markers_met[column]);
      } else if (const std::optional<double> value = unusual_value(cell)) {
        values[row] = *value;
      } else if (chunk.word_counts[column]++ == 0) {
        chunk.words[column] = StrayWord{std::move(cell), chunk.rows + row};
      }
    }
  }

  std::optional<double> unusual_value(const std::string& cell) const {
    if (!plan_.mark) return parse_number(cell);
    const auto plain = respell_number(cell, *plan_.mark);
    return plain ? parse_number(*plain) : std::nullopt;
  }

  void join_values(std::size_t index) {
    TableColumn& column = table_.columns[index];
    std::size_t words = 0;
    for (const Chunk& chunk : chunks_) words += chunk.word_counts[index];
    column.mostly_words = 2 * words > table_.rows;
    std::size_t rows_before = 0;
    for (const Chunk& chunk : chunks_) {
      if (const auto& word = chunk.words[index]) {
        text_.require_utf8(word->text);
        column.overflow = StrayWord{word->text, rows_before + word->row};
        column.values = std::vector<double>();
        return;
      }
      rows_before += chunk.rows;
      for (const std::string& cell : chunk.markers_met[index])
        note_marker(cell, column.markers_met);
    }
    close_gaps(column.values, chunks_);
  }

  // The first chunk's dictionary takes in the others, so labels stand in order of appearance.
  void join_labels(std::size_t index) {
    TableColumn& column = table_.columns[index];
    CellDictionary& all = chunks_[0].dictionaries[index];
    for (const Chunk& chunk : std::span(chunks_).subspan(1)) {
      std::vector<Level> recoded;
      for (const auto cell : chunk.dictionaries[index].cells()) recoded.push_back(all.code(cell));
      for (Level& code : std::span(column.codes).subspan(chunk.first_row, chunk.rows)) {
        code = recoded[code];
      }
    }
    if (all.overflowed()) {
      column.codes = std::vector<Level>();
      return;
    }
    close_gaps(column.codes, chunks_);
    for (const std::string_view cell : all.cells()) {
      text_.require_utf8(cell);
      column.labels.push_back(clean_cell(cell));
    }
  }

  const Text& text_;
  const TableLayout& layout_;
  const BodyPlan& plan_;
  const Context& context_;
  std::size_t width_;
  std::vector<Chunk> chunks_;
  Table table_;
};

}  // namespace

Table read_body(const Text& text, const TableLayout& layout, std::size_t end, const BodyPlan& plan,
                const Context& context) {
  const std::size_t chunks =
      std::min<std::size_t>((end - layout.body) / kLeastChunkBytes, context.workers());
  if (chunks > 1) {
    if (auto table = BodyReader(text, layout, plan, context).read(end, chunks))
      return std::move(*table);
  }
  Context one_thread;
  one_thread.threads = 1;
  return BodyReader(text, layout, plan, one_thread).read(end, 1).value();
}

}  // namespace sepset
