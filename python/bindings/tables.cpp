// Data in Python's memory, as a source for a command.
#include <nanobind/ndarray.h>

#include "bindings/bindings.hpp"
#include "bindings/columns.hpp"
#include "sepset/io/read_data.hpp"

namespace sepset::python {
namespace {

using Entries = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

Source table_source(const Columns& columns) {
  return {[columns](const DataOptions& options, const Context& context) {
    return load_table(columns.table(options.typing.missing, context), options, context);
  }};
}

Source covariance_source(std::vector<std::string> names, std::size_t rows, const Entries& entries) {
  GivenCovariance given{
      std::move(names), rows, {entries.data(), entries.data() + entries.size()}, {}};
  return {[given = std::move(given)](const DataOptions& options, const Context& context) {
    return load_covariance(given, options.typing, context);
  }};
}

}  // namespace

void bind_tables(nb::module_& module) {
  bind_columns(module);
  const nb::class_<Source> source(module, "Source");
  module.def("table", table_source);
  module.def("covariance", covariance_source);
}

}  // namespace sepset::python
