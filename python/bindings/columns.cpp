// Fills a `Table` from NumPy's buffers and Arrow's streams, one column to a thread.
#include "bindings/columns.hpp"

#include <nanobind/ndarray.h>

#include "bindings/bindings.hpp"
#include "sepset/base/words.hpp"
#include "sepset/data/markers.hpp"
#include "sepset/io/tables/arrow_column.hpp"
#include "sepset/io/tables/memory_columns.hpp"

namespace sepset::python {

using ColumnBuffer = nb::ndarray<nb::ro, nb::ndim<1>, nb::device::cpu>;

// An Arrow column, or else the fields of `Cells` in _columns.py.
struct GivenColumn {
  std::string name;
  std::optional<arrow::Series> series = {};
  ColumnBuffer buffer = {};
  std::optional<std::vector<std::string>> labels = {};
  Declared declared = Declared::nothing;

  std::size_t rows() const { return series ? series->rows : buffer.size(); }
};

namespace {

constexpr Vocabulary<Declared, 4> kDeclarations = {"declaration",
                                                   {"nothing", "categories", "ordered", "dates"}};

template <class T, class... Others, class Use>
void with_cells(const ColumnBuffer& buffer, Use&& use) {
  if (buffer.dtype() == nb::dtype<T>()) {
    use(StridedCells<T>{static_cast<const T*>(buffer.data()), buffer.stride(0), buffer.size()});
  } else if constexpr (sizeof...(Others) > 0) {
    with_cells<Others...>(buffer, use);
  } else {
    fail("a column has a type of number that is not supported; convert it to float64");
  }
}

TableColumn take_column(const GivenColumn& given, const MissingMarkers& missing) {
  if (given.series) return arrow::table_column(*given.series, missing);
  TableColumn column;
  column.name = given.name;
  column.declared = given.declared;
  if (given.labels) {
    const std::vector<std::string>& labels = *given.labels;
    with_cells<std::int64_t, std::int32_t, std::int16_t, std::int8_t>(
        given.buffer, [&](auto codes) { take_codes(codes, labels, missing, column); });
  } else {
    with_cells<double, float, std::int64_t, std::int32_t, std::int16_t, std::int8_t>(
        given.buffer, [&](auto cells) { take_numbers(std::vector{cells}, cells.count, column); });
  }
  return column;
}

// The capsule keeps the stream, and releases it.
arrow::Stream& stream_in(nb::handle capsule) {
  void* const stream = PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream");
  if (stream == nullptr) throw nb::python_error();
  return *static_cast<arrow::Stream*>(stream);
}

GivenColumn given_column(const std::string& name, nb::handle cells) {
  GivenColumn given{name};
  if (!nb::hasattr(cells, "buffer")) {
    given.series = arrow::receive_column(stream_in(cells));
    given.series->name = name;
    return given;
  }
  given.buffer = nb::cast<ColumnBuffer>(cells.attr("buffer"));
  if (const nb::object labels = cells.attr("labels"); !labels.is_none())
    given.labels = to_strings(nb::cast<nb::list>(labels));
  given.declared = kDeclarations.parse(nb::cast<std::string>(cells.attr("declared")));
  return given;
}

}  // namespace

Columns::Columns(const nb::list& parts) {
  const auto add = [&](GivenColumn given) {
    columns_.push_back(std::make_shared<GivenColumn>(std::move(given)));
  };
  for (const nb::handle part : parts) {
    if (nb::hasattr(part, "row_names")) {
      row_names_ = to_strings(nb::cast<nb::list>(part.attr("row_names")));
    } else if (nb::hasattr(part, "stream")) {
      for (const arrow::Series& series : arrow::receive_table(stream_in(part.attr("stream"))))
        add({series.name, series});
    } else {
      add(given_column(nb::cast<std::string>(part.attr("name")), part.attr("cells")));
    }
  }
}

Table Columns::table(const MissingMarkers& missing, const Context& context) const {
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const auto& column : columns_) names.push_back(column->name);
  const ColumnMarkers markers(missing, names);
  Table table;
  table.rows = columns_.empty() ? 0 : columns_.front()->rows();
  table.row_names = row_names_;
  table.columns.resize(columns_.size());
  context.parallel_for(columns_.size(), [&](std::size_t i, int) {
    table.columns[i] = take_column(*columns_[i], markers.of(names[i]));
  });
  return table;
}

void bind_columns(nb::module_& module) {
  nb::class_<Columns>(module, "Columns").def(nb::init<const nb::list&>());
}

}  // namespace sepset::python
