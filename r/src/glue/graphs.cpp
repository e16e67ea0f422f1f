// Graphs: their relatives and edits, and their way in and out of files, matrices and pictures.
#include "glue/operation.hpp"
#include "sepset/io/formats/adjacency_matrix.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"

namespace sepset::r {
namespace {

using api::NameList;
using Text = std::string;
using MaybeText = std::optional<std::string>;
using Destination = api::GraphDestination;

// From the words from, type, to, from, and so on.
template <auto Edit>
GraphHandle edit_edges(const GraphHandle& graph, const NameList& words) {
  std::vector<api::NamedEdge> edges;
  for (std::size_t i = 0; i + 2 < words.size(); i += 3)
    edges.push_back({words[i], words[i + 1], words[i + 2]});
  return (graph.*Edit)(edges);
}

void define_handle() {
  using G = GraphHandle;
  for (const auto& [name, relatives] : {std::pair("parents", &G::parents),
                                        {"children", &G::children},
                                        {"spouses", &G::spouses},
                                        {"neighbours", &G::neighbours},
                                        {"adjacents", &G::adjacents},
                                        {"ancestors", &G::ancestors},
                                        {"descendants", &G::descendants}})
    def_function<G, NameList>(name, relatives);
  for (const auto& [name, edit] : {std::pair("subgraph", &G::subgraph),
                                   {"with_nodes", &G::with_nodes},
                                   {"without_nodes", &G::without_nodes}})
    def_function<G, NameList>(name, edit);
  def_function<G, NameList>("with_edges", &edit_edges<&G::with_edges>);
  def_function<G, NameList>("without_edges", &edit_edges<&G::without_edges>);
  def_function<G, Text, NameList>("with_flag", &G::with_flag);
  def_function<G, MaybeText>("with_kind", [](const G& graph, const MaybeText& kind) {
    return graph.with_kind(kind ? std::optional(kKinds.parse(*kind)) : std::nullopt);
  });
  def_function<G, Text>("flagged", &G::flagged);
  def_function<>("node_flags", [] { return api::words_of(api::kNodeFlags); });
  def_function<G>("nodes", [](const G& graph) { return graph.names().all(); });
  def_function<G>("entries", [](const G& graph) { return graph_json(graph.diagram()); });
  def_function<G>("statements", [](const G& graph) { return format_graph_text(graph.diagram()); });
  def_function<G, G>("equal", [](const G& g, const G& h) { return api::Json(g == h); });
  def_function<api::Json>("from_entries", [](const api::Json& entries) {
    return G(parse_graph_json(json_line(entries)));
  });
}

void define_files() {
  using api::NoOptions;
  def_operation<api::GraphReading, Text>(
      "read_graph", [](const Text& argument, const api::GraphReading& reading, const Context&) {
        return GraphHandle::read(argument, reading);
      });
  def_operation<NoOptions, GraphHandle, Destination>(
      "graph_text",
      [](const GraphHandle& graph, const Destination& to, NoOptions, const Context& context) {
        return api::GraphWriter(to, false, context).content(api::with_header(graph, context));
      });
  // A result brings its JSON, from which the report is made.
  def_operation<NoOptions, GraphHandle, MaybeText, Destination>(
      "save_graph", [](const GraphHandle& graph, const MaybeText& result, const Destination& to,
                       NoOptions, const Context& context) {
        const api::GraphWriter writer(to, result.has_value(), context);
        if (result) {
          writer.save(api::StoredResult(*result));
        } else {
          writer.save(api::with_header(graph, context));
        }
        return to.path;
      });
  // R replays the strokes on its own device.
  def_operation<NoOptions, GraphHandle, Destination>(
      "plot",
      [](const GraphHandle& graph, const Destination& to, NoOptions, const Context& context) {
        return api::GraphWriter(to, false, context).strokes(api::with_header(graph, context));
      });
}

// Entries go row after row.
void define_matrices() {
  def_function<GraphHandle, Text>("to_matrix", [](const GraphHandle& graph, const Text& word) {
    const std::vector<int> entries =
        to_matrix(graph.diagram(), kMatrixConventions.parse(word)).entries;
    sexp vector = new_vector(INTSXP, entries.size());
    std::ranges::copy(entries, INTEGER(vector));
    return vector;
  });
  def_function<NameList, sexp, Text>(
      "from_matrix", [](const NameList& names, const sexp& entries, const Text& word) {
        const int* const first = safe[INTEGER](entries);
        return GraphHandle(from_matrix({names, {first, first + Rf_xlength(entries)}},
                                       kMatrixConventions.parse(word)));
      });
  def_function<sexp>("numbered_names",
                     [](const sexp& count) { return Names::numbered(Rf_asInteger(count)).all(); });
}

}  // namespace

void define_graphs() {
  define_handle();
  define_files();
  define_matrices();
}

}  // namespace sepset::r
