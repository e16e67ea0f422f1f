// `api::DataHandle` on R's files, frames and matrices, and simulated rows as a data frame.
#include <cpp11/external_pointer.hpp>
#include <unordered_map>

#include "glue/operation.hpp"
#include "sepset/api/simulation.hpp"
#include "sepset/data/markers.hpp"
#include "sepset/io/tables/memory_columns.hpp"

namespace sepset::r {
namespace {

using LoadedHandle = cpp11::external_pointer<DataHandle>;

// One column of R/data.R, in a form that any thread may read.
struct GivenColumn {
  std::string name;
  std::size_t rows = 0;
  Declared declared = Declared::nothing;
  const double* numbers = nullptr;
  const int* integers = nullptr;     ///< With `labels`, the positions in them, from `first_code`.
  std::vector<int> text_codes = {};  ///< These stand in for `integers` in a column of text.
  std::optional<std::vector<std::string>> labels = {};
  int first_code = 0;
};

// Equal texts are mostly one object in R, so few are looked up more than once.
void code_texts(const SEXP* texts, GivenColumn& column) {
  constexpr std::size_t kSlots = 1021;
  std::array<std::pair<SEXP, int>, kSlots> seen{};
  std::unordered_map<SEXP, int> positions = {{NA_STRING, -1}};
  std::vector<std::string>& labels = column.labels.emplace();
  const auto position_of = [&](SEXP text) {
    const auto [found, is_new] = positions.emplace(text, labels.size());
    if (is_new) labels.push_back(text_of(text));
    return found->second;
  };
  reserve_on_huge_pages(column.text_codes, column.rows);
  for (SEXP text : std::span(texts, column.rows)) {
    auto& slot = seen[static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(text)) % kSlots];
    if (slot.first != text) slot = {text, position_of(text)};
    column.text_codes.push_back(slot.second);
  }
}

GivenColumn given_column(std::string name, SEXP cells) {
  GivenColumn given{std::move(name), static_cast<std::size_t>(Rf_xlength(cells))};
  if (Rf_isReal(cells)) {
    given.numbers = safe[REAL_RO](cells);
    if (Rf_inherits(cells, "Date")) given.declared = Declared::dates;
  } else if (Rf_isString(cells)) {
    code_texts(safe[STRING_PTR_RO](cells), given);
  } else if (Rf_isLogical(cells)) {
    given.integers = safe[LOGICAL_RO](cells);
    given.labels = {"FALSE", "TRUE"};
  } else {
    given.integers = safe[INTEGER_RO](cells);
    if (!Rf_isFactor(cells)) return given;
    given.labels = texts_of(Rf_getAttrib(cells, R_LevelsSymbol));
    given.first_code = 1;
    given.declared = Rf_inherits(cells, "ordered") ? Declared::ordered : Declared::categories;
  }
  return given;
}

// R's missing integer is negative, and its missing double is a NaN.
TableColumn take_column(const GivenColumn& given, const MissingMarkers& missing) {
  constexpr int kMissing = std::numeric_limits<int>::min();
  TableColumn column;
  column.name = given.name;
  column.declared = given.declared;
  const std::size_t rows = given.rows;
  const int* const integers = given.integers != nullptr ? given.integers : given.text_codes.data();
  if (given.labels) {
    take_codes(StridedCells<int>{integers, 1, rows}, *given.labels, missing, column,
               given.first_code);
  } else if (given.numbers != nullptr) {
    take_values<double>({{given.numbers, 1, rows}}, rows, column);
  } else if (std::find(integers, integers + rows, kMissing) == integers + rows) {
    take_numbers<int>({{integers, 1, rows}}, rows, column);
  } else {
    reserve_on_huge_pages(column.values, rows);
    append_cells(column.values, rows, [&](std::size_t row) {
      return integers[row] == kMissing ? std::nan("") : static_cast<double>(integers[row]);
    });
  }
  return column;
}

DataHandle::MakeTable table_maker(SEXP frame) {
  SEXP cells = field(frame, "columns");
  const std::vector<std::string> names = texts_of(Rf_getAttrib(cells, R_NamesSymbol));
  const auto columns = std::make_shared<std::vector<GivenColumn>>();
  for (R_xlen_t i = 0; i < std::ssize(names); ++i)
    columns->push_back(given_column(names[i], VECTOR_ELT(cells, i)));
  return [columns, names, row_names = texts_of(field(frame, "row_names"))](
             const MissingMarkers& missing, const Context& context) {
    const ColumnMarkers markers(missing, names);
    Table table;
    table.rows = columns->empty() ? 0 : columns->front().rows;
    table.row_names = row_names;
    table.columns.resize(names.size());
    context.parallel_for(names.size(), [&](std::size_t i, int) {
      table.columns[i] = take_column((*columns)[i], markers.of(names[i]));
    });
    return table;
  };
}

DataHandle loaded_handle(SEXP pointer, const api::NamedValues& values) {
  if (R_ExternalPtrAddr(pointer) == nullptr)
    fail("loaded data do not leave their R session; call load_data() again in this one");
  for (const auto& row : api::DataReading::table()) {
    if (values.contains(row.option.name))
      fail("these data are already loaded; give {} to load_data()", row.option.name);
  }
  return *LoadedHandle(pointer);
}

sexp to_frame(const Dataset& data) {
  const sexp columns = new_vector(VECSXP, data.file_order.size());
  R_xlen_t i = 0;
  for (const Node v : data.file_order) {
    const Column& column = data.columns[v];
    const sexp cells = new_vector(column.is_categorical() ? INTSXP : REALSXP, data.rows);
    if (column.is_categorical()) {
      std::ranges::transform(column.codes, INTEGER(cells), [](Level code) { return code + 1; });
      set_attribute(cells, "levels", to_r(column.levels));
      set_attribute(cells, "class", to_r(std::string("factor")));
    } else {
      std::ranges::copy(column.values, REAL(cells));
    }
    SET_VECTOR_ELT(columns, i++, cells);
  }
  std::vector<std::string> names;
  for (const Node v : data.file_order) names.push_back(data.names[v]);
  return as_frame(columns, names, data.rows);
}

sexp load_data(SEXP inputs, const api::NamedValues& values) {
  const DataHandle source = data_handle(VECTOR_ELT(inputs, 0), values);
  const DataHandle handle = run(false, api::read_context(values),
                                [&](const Context& context) { return source.loaded(context); });
  const auto loaded = handle.read({}, {});
  const Dataset& data = loaded->dataset;
  return named_list({{"loaded", LoadedHandle(new DataHandle(handle))},
                     {"columns", to_r(data.names.of(data.file_order))},
                     {"rows", to_r(api::Json(data.rows))},
                     {"summary", to_r(respelled(describe(loaded->summary)))}});
}

// The inputs are a graph or else the text that names a model, and the file to write, if any.
sexp simulate_rows(SEXP inputs, const api::NamedValues& values) {
  using MaybeText = std::optional<std::string>;
  const auto draw = [&](const std::optional<GraphHandle>& graph, const MaybeText& argument,
                        const MaybeText& path) {
    const Dataset rows = run(false, api::read_context(values), [&](const Context& context) {
      const api::Simulation simulation(
          graph ? *graph : api::read_simulation_source(argument.value_or("")),
          api::read_options<api::SimulateOptions>(values), context);
      if (!path) return simulation.sample(context);
      simulation.save(*path, context);
      return Dataset{};
    });
    return to_frame(rows);
  };
  return std::apply(draw,
                    inputs_of<std::optional<GraphHandle>, MaybeText, MaybeText>(inputs, values));
}

}  // namespace

DataHandle data_handle(SEXP source, const api::NamedValues& values) {
  if (SEXP loaded = field(source, "loaded"); !Rf_isNull(loaded))
    return loaded_handle(loaded, values);
  auto reading = api::read_options<api::DataReading>(values);
  if (SEXP paths = field(source, "paths"); !Rf_isNull(paths))
    return DataHandle::files(texts_of(paths), std::move(reading));
  if (SEXP entries = field(source, "entries"); !Rf_isNull(entries)) {
    const double* const first = safe[REAL_RO](entries);
    const auto rows = static_cast<std::size_t>(Rf_asReal(field(source, "rows")));
    return DataHandle::covariance(
        {texts_of(field(source, "names")), rows, {first, first + Rf_xlength(entries)}, {}},
        std::move(reading));
  }
  SEXP frames = field(source, "frames");
  std::vector<DataHandle::MakeTable> makers;
  for (R_xlen_t i = 0; i < Rf_xlength(frames); ++i)
    makers.push_back(table_maker(VECTOR_ELT(frames, i)));
  return DataHandle::tables(std::move(makers), std::move(reading));
}

void define_data() {
  define("load_data", api::options_of<api::DataReading, api::ThreadsOption>(), load_data);
  define("simulate", api::options_of<api::SimulateOptions, api::SeedOption>(), simulate_rows);
}

}  // namespace sepset::r
