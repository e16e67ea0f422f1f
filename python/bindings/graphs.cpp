// `api::GraphHandle`, and graphs in and out of files and matrices.
#include <nanobind/ndarray.h>

#include "bindings/call.hpp"
#include "bindings/json.hpp"
#include "sepset/api/output.hpp"
#include "sepset/io/formats/adjacency_matrix.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"

namespace sepset::python {
namespace {

using api::GraphHandle;

// Shorter text is read before a waiting thread would first look for Ctrl-C.
constexpr std::size_t kMostQuickBytes = 1'000'000;

std::vector<api::NamedEdge> named_edges(const nb::list& words) {
  std::vector<api::NamedEdge> edges;
  edges.reserve(words.size() / 3);
  for (std::size_t i = 0; i + 2 < words.size(); i += 3)
    edges.push_back({from_str(words[i]), from_str(words[i + 1]), from_str(words[i + 2])});
  return edges;
}

nb::list edge_tuples(const GraphHandle& graph) {
  const Names& names = graph.names();
  return to_list(graph.graph().edges(), [&](const Edge& edge) {
    return to_tuple(to_str(names[edge.from]), to_str(symbol(edge.ends)), to_str(names[edge.to]));
  });
}

template <class Output>
Output written(const GraphHandle& graph, Output (*write)(const Diagram&)) {
  return run(is_quick_to_search(graph), {}, [&](const Context&) { return write(graph.diagram()); });
}

template <auto Relatives>
nb::list relatives(const GraphHandle& graph, const nb::list& of) {
  return to_list((graph.*Relatives)(to_strings(of)));
}

template <auto Edit, auto Convert>
GraphHandle edited(const GraphHandle& graph, const nb::list& words) {
  const auto argument = Convert(words);
  constexpr std::size_t kMostQuickSize = 100'000;
  return run(graph.size() + argument.size() <= kMostQuickSize, {},
             [&](const Context&) { return (graph.*Edit)(argument); });
}

void bind_handle(nb::module_& module) {
  using Word = std::optional<std::string_view>;
  nb::class_<GraphHandle>(module, "Graph")
      .def(nb::init<>())
      .def("nodes", [](const GraphHandle& self) { return to_list(self.names().all()); })
      .def("edges", edge_tuples)
      .def("kind",
           [](const GraphHandle& self) {
             const std::optional<Kind> kind = self.diagram().kind;
             return kind ? Word(kKinds(*kind)) : std::nullopt;
           })
      .def("flagged", [](const GraphHandle& self,
                         const std::string& flag) { return to_list(self.flagged(flag)); })
      .def("json", [](const GraphHandle& self) { return to_python(written(self, graph_json)); })
      .def("text", [](const GraphHandle& self) { return to_str(written(self, format_graph_text)); })
      .def("equals", &GraphHandle::operator==)
      .def("hash", &GraphHandle::hash)
      .def("parents", relatives<&GraphHandle::parents>)
      .def("children", relatives<&GraphHandle::children>)
      .def("spouses", relatives<&GraphHandle::spouses>)
      .def("neighbours", relatives<&GraphHandle::neighbours>)
      .def("adjacents", relatives<&GraphHandle::adjacents>)
      .def("ancestors", relatives<&GraphHandle::ancestors>)
      .def("descendants", relatives<&GraphHandle::descendants>)
      .def("subgraph", edited<&GraphHandle::subgraph, to_strings>)
      .def("with_nodes", edited<&GraphHandle::with_nodes, to_strings>)
      .def("without_nodes", edited<&GraphHandle::without_nodes, to_strings>)
      .def("with_edges", edited<&GraphHandle::with_edges, named_edges>)
      .def("without_edges", edited<&GraphHandle::without_edges, named_edges>)
      .def("with_flag",
           [](const GraphHandle& self, const std::string& flag, const nb::list& nodes) {
             return self.with_flag(flag, to_strings(nodes));
           })
      .def(
          "with_kind",
          [](const GraphHandle& self, Word kind) {
            return self.with_kind(kind ? std::optional(kKinds.parse(*kind)) : std::nullopt);
          },
          nb::arg().none());
}

void bind_reading(nb::module_& module) {
  module.def("read_graph", [keywords = keywords_of<api::GraphReading>()](const nb::bytes& bytes,
                                                                         const nb::dict& given) {
    const auto reading = api::read_options<api::GraphReading>(keywords.values(given));
    const std::string argument = from_bytes(bytes);
    const bool quick = argument.size() <= kMostQuickBytes && graph_source(argument) != argument;
    return run(quick, {}, [&](const Context&) { return GraphHandle::read(argument, reading); });
  });
  module.def("parse_json", [](std::string_view text) {
    return run(text.size() <= kMostQuickBytes, {},
               [&](const Context&) { return GraphHandle(parse_graph_json(text)); });
  });
}

void bind_writing(nb::module_& module) {
  using Format = std::optional<std::string>;
  const auto destination = [keywords = keywords_of<api::DrawingOptions>()](
                               std::string path, Format format,
                               std::optional<GraphHandle> layout_from, const nb::dict& given) {
    return api::GraphDestination{std::move(path), std::move(format), std::move(layout_from),
                                 api::read_options<api::DrawingOptions>(keywords.values(given))};
  };
  module.def(
      "format_graph",
      [=](const GraphHandle& graph, Format format, const nb::dict& given) {
        const api::GraphDestination to = destination("-", std::move(format), {}, given);
        return to_bytes(run(false, {}, [&](const Context& context) {
          const api::GraphWriter writer(to, false, context);
          return writer.content(api::with_header(graph, context));
        }));
      },
      nb::arg(), nb::arg().none(), nb::arg());
  module.def(
      "save_graph",
      [=](const GraphHandle& graph, const nb::bytes& path, Format format,
          std::optional<GraphHandle> layout_from, const nb::dict& given) {
        const api::GraphDestination to =
            destination(from_bytes(path), std::move(format), std::move(layout_from), given);
        run_to_end(false, {}, [&](const Context& context) {
          api::GraphWriter(to, false, context).save(api::with_header(graph, context));
        });
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  module.def(
      "save_result",
      [=](std::string_view json, const nb::bytes& path, std::optional<GraphHandle> layout_from,
          const nb::dict& given) {
        const api::GraphDestination to =
            destination(from_bytes(path), {}, std::move(layout_from), given);
        run_to_end(false, {}, [&](const Context& context) {
          api::GraphWriter(to, true, context).save(api::StoredResult(json));
        });
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

void bind_matrices(nb::module_& module) {
  using Codes = nb::ndarray<const int, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
  module.def("to_matrix", [](const GraphHandle& graph, std::string_view convention) {
    const std::vector<int> entries = without_gil(
        [&] { return to_matrix(graph.diagram(), kMatrixConventions.parse(convention)).entries; });
    return to_bytes({reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(int)});
  });
  module.def("from_matrix", [](const nb::list& names, const Codes& codes, std::string_view word) {
    const AdjacencyMatrix matrix{to_strings(names), {codes.data(), codes.data() + codes.size()}};
    return without_gil(
        [&] { return GraphHandle(from_matrix(matrix, kMatrixConventions.parse(word))); });
  });
  module.def("numbered_names", [](Node count) { return to_list(Names::numbered(count).all()); });
}

}  // namespace

void bind_graphs(nb::module_& module) {
  bind_handle(module);
  bind_reading(module);
  bind_writing(module);
  bind_matrices(module);
  module.attr("node_flags") = to_list(api::words_of(api::kNodeFlags));
}

}  // namespace sepset::python
