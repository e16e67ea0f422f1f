// Fills a `Table` from the buffers of a data frame's columns, one column to a thread.
#include "bindings/columns.hpp"

#include <nanobind/ndarray.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>

#include "bindings/bindings.hpp"
#include "sepset/base/words.hpp"
#include "sepset/io/tables/cell_dictionary.hpp"

namespace sepset::python {
namespace {

using Buffer = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;
using Labels = std::vector<std::string>;

}  // namespace

// The name, then the fields of `Cells` in _columns.py.
struct GivenColumn {
  std::string name;
  Buffer buffer;
  std::optional<Labels> labels;
  bool declared_categorical;
  std::optional<Buffer> text;

  std::size_t rows() const { return buffer.size() - (text ? 1 : 0); }
};

namespace {

using GivenFields =
    std::tuple<std::string, Buffer, std::optional<nb::list>, bool, std::optional<Buffer>>;

template <class T>
struct Cells {
  const T* first;
  std::int64_t stride;
  std::size_t count;

  T operator[](std::size_t row) const { return first[static_cast<std::int64_t>(row) * stride]; }
};

template <class T, class... Others, class Use>
void with_cells(const Buffer& buffer, Use&& use) {
  if (buffer.dtype() == nb::dtype<T>()) {
    use(Cells<T>{static_cast<const T*>(buffer.data()), buffer.stride(0), buffer.size()});
  } else if constexpr (sizeof...(Others) > 0) {
    with_cells<Others...>(buffer, use);
  } else {
    fail("a column has a type of number that is not supported; convert it to float64");
  }
}

// Page faults cost more than the copy, unless the pages are huge.
template <class T>
void reserve_in_huge_pages(std::vector<T>& items, std::size_t count) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (count * sizeof(T) < kHugePage) return items.reserve(count);
  items.reserve(count + kHugePage / sizeof(T));
  void* start = items.data();
  std::size_t bytes = items.capacity() * sizeof(T);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes, MADV_HUGEPAGE);
}

template <class T, class Cell>
void fill(std::vector<T>& items, std::size_t count, Cell&& cell) {
  reserve_in_huge_pages(items, count);
  std::array<T, 1024> block;
  for (std::size_t start = 0; start < count; start += block.size()) {
    const std::size_t size = std::min(block.size(), count - start);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) block[i] = static_cast<T>(cell(start + i));
    items.insert(items.end(), block.begin(), block.begin() + size);
  }
}

// Small whole numbers take a quarter of the memory as codes, and get the same type.
template <class T>
bool take_small_integers(Cells<T> cells, TableColumn& column) {
  std::uint64_t bits = 0;
  const auto cell = [&](std::size_t row) {
    return static_cast<std::make_unsigned_t<T>>(cells[row]);
  };
  fill(column.codes, cells.count, cell);
  for (std::size_t row = 0; row < cells.count; ++row) bits |= cell(row);
  if (bits > INT8_MAX) {
    column.codes = std::vector<Level>();
    return false;
  }
  for (std::uint64_t value = 0; value <= bits; ++value)
    column.labels.push_back(std::to_string(value));
  return true;
}

template <class T>
void take_numbers(Cells<T> cells, TableColumn& column) {
  if constexpr (std::is_integral_v<T>) {
    if (take_small_integers(cells, column)) return;
  }
  if (cells.stride != 1)
    return fill(column.values, cells.count, [&](std::size_t row) { return cells[row]; });
  reserve_in_huge_pages(column.values, cells.count);
  column.values.assign(cells.first, cells.first + cells.count);
}

// Too many for codes: they are numbers written as text, or the column overflows.
template <class CellAt>
void take_many_labels(std::size_t rows, CellAt&& cell_at, const MissingMarkers& missing,
                      TableColumn& column) {
  std::size_t words = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::string_view cell = trim(cell_at(row));
    const std::optional<double> value = missing.matches(cell) ? NAN : parse_number(cell);
    column.values.push_back(value.value_or(NAN));
    if (!value && words++ == 0) column.overflow = StrayWord{std::string(cell), row};
  }
  column.mostly_words = 2 * words > rows;
  if (column.overflow) column.values.clear();
}

template <class T>
void take_codes(Cells<T> codes, const Labels& labels, const MissingMarkers& missing,
                TableColumn& column) {
  if (labels.size() > kMostLevels) {
    const auto cell_at = [&](std::size_t row) {
      return codes[row] < 0 ? std::string_view() : labels.at(codes[row]);
    };
    return take_many_labels(codes.count, cell_at, missing, column);
  }
  for (const std::string& label : labels) column.labels.emplace_back(trim(label));
  const auto absent = static_cast<Level>(labels.size());
  fill(column.codes, codes.count,
       [&](std::size_t row) { return codes[row] < 0 ? absent : static_cast<Level>(codes[row]); });
}

template <class T>
void take_text(Cells<T> offsets, std::string_view text, const MissingMarkers& missing,
               TableColumn& column) {
  constexpr std::size_t kOverread = 16;  // by the dictionary, from the start of a cell
  const std::size_t rows = offsets.count - 1;
  text = text.substr(0, offsets[rows]);
  if (text.find('\0', offsets[0]) != std::string_view::npos)
    fail("column '{}' has a zero byte in its text; remove it", column.name);
  const std::size_t safe = text.size() - std::min(text.size(), kOverread);
  const std::string tail = std::string(text.substr(safe)) + std::string(kOverread, '\0');
  const auto cell_at = [&](std::size_t row) {
    const auto start = static_cast<std::size_t>(offsets[row]);
    return std::string_view(start < safe ? &text[start] : &tail[start - safe],
                            offsets[row + 1] - offsets[row]);
  };
  CellDictionary dictionary;
  std::vector<Level> codes(rows);
  for (std::size_t row = 0; row < rows; ++row) codes[row] = dictionary.code(cell_at(row));
  if (dictionary.overflowed()) return take_many_labels(rows, cell_at, missing, column);
  column.codes = std::move(codes);
  for (const std::string_view cell : dictionary.cells()) column.labels.emplace_back(trim(cell));
}

TableColumn take_column(const GivenColumn& given, const MissingMarkers& missing) {
  TableColumn column;
  column.name = given.name;
  if (given.declared_categorical) column.declared = Declared::categories;
  if (given.text) {
    const std::string_view text(static_cast<const char*>(given.text->data()), given.text->size());
    with_cells<std::int64_t, std::int32_t>(
        given.buffer, [&](auto offsets) { take_text(offsets, text, missing, column); });
  } else if (given.labels) {
    const Labels& labels = *given.labels;
    with_cells<std::int64_t, std::int32_t, std::int16_t, std::int8_t>(
        given.buffer, [&](auto codes) { take_codes(codes, labels, missing, column); });
  } else {
    with_cells<double, float, std::int64_t, std::int32_t, std::int16_t, std::int8_t>(
        given.buffer, [&](auto cells) { take_numbers(cells, column); });
  }
  return column;
}

}  // namespace

Columns::Columns(const nb::list& columns) {
  for (const nb::handle fields : columns) {
    const auto [name, buffer, labels, declared, text] = nb::cast<GivenFields>(fields);
    columns_.push_back(std::make_shared<GivenColumn>(GivenColumn{
        name, buffer, labels ? std::optional(to_strings(*labels)) : std::nullopt, declared, text}));
  }
}

Table Columns::table(const MissingMarkers& missing, const Context& context) const {
  Table table;
  table.rows = columns_.empty() ? 0 : columns_.front()->rows();
  table.columns.resize(columns_.size());
  context.parallel_for(columns_.size(), [&](std::size_t i, int) {
    table.columns[i] = take_column(*columns_[i], missing);
  });
  return table;
}

void bind_columns(nb::module_& module) {
  nb::class_<Columns>(module, "Columns").def(nb::init<const nb::list&>());
}

}  // namespace sepset::python
