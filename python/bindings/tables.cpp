// Fills a `Table` from the buffers of a data frame's columns, one column to a thread.
#include <nanobind/ndarray.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>

#include "bindings/bindings.hpp"
#include "sepset/io/read_data.hpp"

namespace sepset::python {
namespace {

using Buffer = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;
using Labels = std::vector<std::string>;
/// The name; numbers, or with labels their positions, negative where missing; and whether the
/// source declares categories.
using GivenColumn = std::tuple<std::string, Buffer, std::optional<Labels>, bool>;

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
  items.reserve(count);
  void* start = items.data();
  std::size_t bytes = count * sizeof(T);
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
  fill(column.codes, cells.count, [&](std::size_t row) { return cells[row]; });
  for (std::size_t row = 0; row < cells.count; ++row)
    bits |= static_cast<std::make_unsigned_t<T>>(cells[row]);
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
  fill(column.values, cells.count, [&](std::size_t row) { return cells[row]; });
}

// Too many for codes: they are numbers written as text, or the column overflows.
template <class T>
void take_many_labels(Cells<T> codes, const Labels& labels, const MissingMarkers& missing,
                      TableColumn& column) {
  std::size_t words = 0;
  for (std::size_t row = 0; row < codes.count; ++row) {
    const std::string_view cell = codes[row] < 0 ? "" : trim(labels.at(codes[row]));
    const std::optional<double> value = missing.matches(cell) ? NAN : parse_number(cell);
    column.values.push_back(value.value_or(NAN));
    if (!value && words++ == 0) column.overflow = StrayWord{std::string(cell), row};
  }
  column.mostly_words = 2 * words > codes.count;
  if (column.overflow) column.values.clear();
}

TableColumn take_column(const GivenColumn& given, const MissingMarkers& missing) {
  const Buffer& buffer = std::get<Buffer>(given);
  const std::optional<Labels>& labels = std::get<std::optional<Labels>>(given);
  TableColumn column;
  column.name = std::get<std::string>(given);
  column.declared_categorical = std::get<bool>(given);
  if (!labels) {
    with_cells<double, float, std::int64_t, std::int32_t, std::int16_t, std::int8_t>(
        buffer, [&](auto cells) { take_numbers(cells, column); });
    return column;
  }
  with_cells<std::int64_t, std::int32_t, std::int16_t, std::int8_t>(buffer, [&](auto codes) {
    if (labels->size() > kMostLevels) return take_many_labels(codes, *labels, missing, column);
    for (const std::string& label : *labels) column.labels.emplace_back(trim(label));
    const auto absent = static_cast<Level>(labels->size());
    fill(column.codes, codes.count,
         [&](std::size_t row) { return codes[row] < 0 ? absent : static_cast<Level>(codes[row]); });
  });
  return column;
}

Source table_source(std::vector<GivenColumn> given) {
  return {[columns = std::make_shared<std::vector<GivenColumn>>(std::move(given))](
              const DataOptions& options, const Context& context) {
    Table table;
    table.rows = columns->empty() ? 0 : std::get<Buffer>(columns->front()).size();
    table.columns.resize(columns->size());
    context.parallel_for(columns->size(), [&](std::size_t i, int) {
      table.columns[i] = take_column((*columns)[i], options.typing.missing);
    });
    return make_dataset(std::move(table), options.typing, context);
  }};
}

Source covariance_source(Labels names, std::size_t rows, const Buffer& entries) {
  GivenCovariance given{std::move(names), rows, {}, {}};
  with_cells<double>(entries, [&](auto cells) {
    fill(given.entries, cells.count, [&](std::size_t i) { return cells[i]; });
  });
  return {[given = std::move(given)](const DataOptions& options, const Context& context) {
    return load_covariance(given, options.typing, context);
  }};
}

}  // namespace

void bind_tables(nb::module_& module) {
  const nb::class_<Source> source(module, "Source");
  module.def("table", table_source);
  module.def("covariance", covariance_source);
}

}  // namespace sepset::python
