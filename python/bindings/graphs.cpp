// Graphs cross to and from Python as their JSON.
#include <nanobind/ndarray.h>

#include <nlohmann/json.hpp>

#include "bindings/bindings.hpp"
#include "sepset/io/formats/adjacency_matrix.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_file.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/render/report.hpp"

namespace sepset::python {

void bind_graphs(nb::module_& module) {
  using Text = std::string_view;
  using Entries = nb::ndarray<const int, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
  const nb::call_guard<nb::gil_scoped_release> released;
  module.def(
      "read_graph",
      [](const nb::bytes& argument, const std::optional<std::string>& format) {
        const std::string text = from_bytes(argument);
        return without_gil([&] { return format_graph_json(read_graph(text, format)); });
      },
      nb::arg("argument"), nb::arg("format").none());
  module.def(
      "graph_text", [](Text graph) { return format_graph_text(parse_graph_json(graph)); },
      released);
  module.def(
      "to_matrix",
      [](Text graph, Text convention) {
        return to_matrix(parse_graph_json(graph), kMatrixConventions.parse(convention)).entries;
      },
      released);
  module.def("from_matrix", [](const nb::list& names, const Entries& entries, Text convention) {
    return format_graph_json(
        from_matrix({to_strings(names), {entries.data(), entries.data() + entries.size()}},
                    kMatrixConventions.parse(convention)));
  });
  module.def("write_result", [](Text learned, const nb::bytes& file) {
    const std::string path = from_bytes(file);
    without_gil([&] {
      const Diagram diagram = parse_graph_json(learned);
      if (has_extension(path, ".html")) {
        write_file(path, format_report(diagram, nlohmann::ordered_json::parse(learned)));
      } else if (has_extension(path, ".json")) {
        write_file(path, std::string(learned) + "\n");
      } else {
        write_graph(diagram, path);
      }
    });
  });
  module.def("numbered_names", [](Node count) { return Names::numbered(count).all(); });
}

}  // namespace sepset::python
