#include "sepset/io/graph_file.hpp"

#include "sepset/io/formats/adjacency_matrix.hpp"
#include "sepset/io/formats/bif.hpp"
#include "sepset/io/formats/bnlearn_graph.hpp"
#include "sepset/io/formats/dagitty.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/formats/graphml.hpp"
#include "sepset/io/formats/old_dagitty.hpp"
#include "sepset/io/formats/tetrad_graph.hpp"
#include "sepset/io/formats/unread_formats.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/render/annotations.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/text/decode.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/platform/files.hpp"

namespace sepset {
namespace {

Diagram parse_bif_graph(std::string_view text) { return {parse_bif(text).graph, Kind::dag}; }
std::string draw_dot(const Diagram& diagram) { return draw(diagram, "dot"); }
std::string draw_svg(const Diagram& diagram) { return draw(diagram, "svg"); }
std::string draw_png(const Diagram& diagram) { return draw(diagram, "png"); }
std::string draw_pdf(const Diagram& diagram) { return draw(diagram, "pdf"); }

template <MatrixConvention Convention>
GraphFormat matrix_format() {
  return {kMatrixConventions(Convention),
          {},
          [](std::string_view text) { return from_matrix(parse_matrix(text), Convention); },
          [](const Diagram& diagram) { return format_matrix(diagram, Convention); }};
}

// The first is the default.
const std::vector<GraphFormat>& formats() {
  static const std::vector<GraphFormat> table = {
      {"text", {".graph", ".txt"}, parse_graph_text, format_graph_text},
      {"json", {".json"}, parse_graph_json, format_graph_json, is_json_object},
      {"dagitty", {".dagitty"}, parse_dagitty, format_dagitty, is_old_dagitty},
      {"tetrad", {}, parse_tetrad_graph, format_tetrad_graph, is_tetrad_graph},
      {"graphml", {".graphml"}, parse_graphml, format_graphml, is_graphml},
      {"bnlearn-model", {}, parse_model_string, format_model_string, is_model_string},
      {"bnlearn-arcs", {}, parse_arcs, format_arcs},
      matrix_format<MatrixConvention::pcalg_cpdag>(),
      matrix_format<MatrixConvention::pcalg_pag>(),
      matrix_format<MatrixConvention::bnlearn>(),
      matrix_format<MatrixConvention::amp>(),
      matrix_format<MatrixConvention::causal_learn>(),
      matrix_format<MatrixConvention::ggm>(),
      {"bif", {".bif"}, parse_bif_graph},
      {"dot", {".dot", ".gv"}, nullptr, draw_dot},
      {"svg", {".svg"}, nullptr, draw_svg, nullptr, require_graphviz},
      {"png", {".png"}, nullptr, draw_png, nullptr, require_graphviz},
      {"pdf", {".pdf"}, nullptr, draw_pdf, nullptr, require_graphviz},
  };
  return table;
}

template <class Function>
std::string formats_with(Function GraphFormat::*function) {
  std::vector<std::string> items;
  for (const GraphFormat& format : formats()) {
    if (format.*function == nullptr) continue;
    items.emplace_back(format.name);
    if (!format.extensions.empty()) items.back() += fmt::format(" ({})", format.extensions[0]);
  }
  return join(items, ", ");
}

template <class Matches>
const GraphFormat* find_format(Matches&& matches) {
  const auto found = std::ranges::find_if(formats(), matches);
  return found == formats().end() ? nullptr : &*found;
}

const GraphFormat* by_name(const std::string& name) {
  return find_format([&](const GraphFormat& format) { return format.name == lowercase(name); });
}

const GraphFormat* by_extension(const std::string& path) {
  return find_format([&](const GraphFormat& format) {
    return std::ranges::any_of(format.extensions,
                               [&](auto extension) { return has_extension(path, extension); });
  });
}

const GraphFormat* by_content(std::string_view text) {
  return find_format([&](const GraphFormat& format) {
    return format.recognises != nullptr && format.recognises(text);
  });
}

bool holds_statements(const std::string& argument) {
  const auto has_any = [&](std::initializer_list<std::string_view> pieces) {
    return std::ranges::any_of(
        pieces, [&](auto piece) { return argument.find(piece) != std::string::npos; });
  };
  if (path_exists(argument)) return false;
  if (has_any({";", "{", "\n", "->", "<-", "@-", " o-o ", "→", "←", "↔"})) return true;
  if (argument.starts_with('[') && argument.ends_with(']')) return true;
  // A mistyped `run--2.graph` is a missing file, not an edge.
  const bool like_path = by_extension(argument) != nullptr || has_any({"/"});
  return has_any({" -- "}) || (has_any({"--"}) && (has_any({"\""}) || !like_path));
}

const GraphFormat& readable(const GraphFormat* format, const std::string& source) {
  if (format == nullptr || format->parse == nullptr) {
    fail("cannot read a graph from '{}'; the formats are {}", source, readable_formats());
  }
  return *format;
}

Diagram parse_as(const GraphFormat& format, std::string_view text) {
  try {
    return format.parse(text);
  } catch (const Error&) {
    refuse_unread_format(text);
    throw;
  }
}

}  // namespace

std::string readable_formats() { return formats_with(&GraphFormat::parse); }
std::string writable_formats() { return formats_with(&GraphFormat::write); }

std::string graph_source(const std::string& argument) {
  return holds_statements(argument) ? "graph text" : argument;
}

Diagram read_graph(const std::string& argument, const std::optional<std::string>& format,
                   const std::string& encoding, Annotations* annotations) {
  const bool is_file = !holds_statements(argument);
  const std::string path = is_file ? argument : "";
  const GraphFormat* named = format ? &readable(by_name(*format), *format) : nullptr;
  if (const GraphFormat* usual = by_extension(path); usual != nullptr && !format) {
    readable(usual, path);  // a picture is refused by its name, not for its bytes
  }
  std::string text = is_file ? read_file(path) : argument;
  return naming_file(graph_source(argument), [&] {
    text = is_file ? decode(text, encoding, "--graph-encoding") : to_utf8(text);
    Diagram diagram = named == nullptr ? parse_graph_file(text, path) : parse_as(*named, text);
    if (annotations != nullptr) *annotations = annotations_in_file(text);
    return diagram;
  });
}

bool shows_graph_format(std::string_view text, const std::string& path) {
  return by_content(text) != nullptr ||
         (by_extension(path) != nullptr && !has_extension(path, ".txt"));
}

Diagram parse_graph_file(std::string_view text, const std::string& path) {
  const GraphFormat* chosen = by_content(text);
  if (chosen == nullptr) chosen = by_extension(path);
  if (chosen != nullptr) return parse_as(readable(chosen, path), text);
  if (has_extension(path, ".csv") || has_extension(path, ".tsv")) {
    fail(
        "a table does not show its convention; name the format, one of bnlearn-arcs, {}, with "
        "--from",
        kMatrixConventions.choices());
  }
  return parse_as(formats().front(), text);
}

const GraphFormat& output_format(const std::string& path,
                                 const std::optional<std::string>& format) {
  if (!format && path == "-") return formats().front();
  const GraphFormat* chosen = format ? by_name(*format) : by_extension(path);
  if (chosen == nullptr || chosen->write == nullptr) {
    fail("cannot write a graph as '{}'; choose a format or extension from {}",
         format.value_or(path), writable_formats());
  }
  if (chosen->require_tools != nullptr) chosen->require_tools();
  return *chosen;
}

void write_graph(const Diagram& diagram, const std::string& path,
                 const std::optional<std::string>& format) {
  write_file(path, output_format(path, format).write(diagram));
}

}  // namespace sepset
