// `api::DataHandle` on Python's files, frames and matrices, and simulated rows as arrays.
#include <nanobind/ndarray.h>

#include "bindings/call.hpp"
#include "bindings/columns.hpp"
#include "sepset/api/data_handle.hpp"
#include "sepset/api/simulation.hpp"

namespace sepset::python {
namespace {

using api::DataHandle;

// The array takes over the memory.
template <class T>
nb::object to_array(std::vector<T> items) {
  auto owned = std::make_unique<std::vector<T>>(std::move(items));
  const nb::capsule owner(owned.get(),
                          [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  std::vector<T>& kept = *owned.release();
  return nb::cast(nb::ndarray<nb::numpy, T, nb::ndim<1>>(kept.data(), {kept.size()}, owner));
}

// For each column its name, its numbers or codes, and its levels or None.
nb::list to_arrays(Dataset data) {
  return to_list(data.file_order, [&](Node v) {
    Column& column = data.columns[v];
    const nb::object name = to_str(data.names[v]);
    if (!column.is_categorical())
      return to_tuple(name, to_array(std::move(column.values)), nb::none());
    return to_tuple(name, to_array(std::move(column.codes)), to_list(column.levels));
  });
}

void bind_sources(nb::module_& module) {
  using Entries = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
  const auto reading = [keywords = keywords_of<api::DataReading>()](const nb::dict& given) {
    return api::read_options<api::DataReading>(keywords.values(given));
  };
  module.def("files", [reading](const nb::list& paths, const nb::dict& given) {
    std::vector<std::string> names;
    for (const nb::handle path : paths) names.push_back(from_bytes(nb::cast<nb::bytes>(path)));
    return DataHandle::files(std::move(names), reading(given));
  });
  module.def("tables", [reading](const nb::list& tables, const nb::dict& given) {
    std::vector<DataHandle::MakeTable> makers;
    for (const nb::handle columns : tables)
      makers.emplace_back(std::bind_front(&Columns::table, nb::cast<const Columns&>(columns)));
    return DataHandle::tables(std::move(makers), reading(given));
  });
  module.def("covariance", [reading](const nb::list& names, std::size_t rows,
                                     const Entries& entries, const nb::dict& given) {
    return DataHandle::covariance(
        {to_strings(names), rows, {entries.data(), entries.data() + entries.size()}, {}},
        reading(given));
  });
}

void bind_simulation(nb::module_& module) {
  module.def(
      "simulate",
      [keywords = keywords_of<api::SimulateOptions, api::SeedOption>()](
          nb::handle model, const nb::dict& given, const std::optional<nb::bytes>& output) {
        const api::NamedValues values = keywords.values(given);
        const auto options = api::read_options<api::SimulateOptions>(values);
        const bool is_graph = nb::isinstance<api::GraphHandle>(model);
        const auto graph = is_graph ? nb::cast<api::GraphHandle>(model) : api::GraphHandle();
        const std::string argument = is_graph ? "" : from_bytes(nb::cast<nb::bytes>(model));
        const auto path = output ? std::optional(from_bytes(*output)) : std::nullopt;
        return to_arrays(run(false, api::read_context(values), [&](const Context& context) {
          const api::Simulation simulation(is_graph ? graph : api::read_simulation_source(argument),
                                           options, context);
          if (!path) return simulation.sample(context);
          simulation.save(*path, context);
          return Dataset{};
        }));
      },
      nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace

void bind_data(nb::module_& module) {
  bind_columns(module);
  nb::class_<DataHandle>(module, "Data")
      .def("loaded",
           [keywords = keywords_of<api::ThreadsOption>()](const DataHandle& self,
                                                          const nb::dict& given) {
             return run(false, api::read_context(keywords.values(given)),
                        [&](const Context& context) { return self.loaded(context); });
           })
      .def("columns",
           [](const DataHandle& self) {
             const auto loaded = self.read({}, {});
             return to_list(loaded->dataset.names.of(loaded->dataset.file_order));
           })
      .def("rows", [](const DataHandle& self) { return self.read({}, {})->dataset.rows; })
      .def("summary",
           [](const DataHandle& self) { return to_message(describe(self.read({}, {})->summary)); });
  bind_sources(module);
  bind_simulation(module);
}

}  // namespace sepset::python
