// Graphs in and out of files. Each format is one row of the table in graph_file.cpp.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

struct Annotations;

struct GraphFormat {
  std::string_view name;
  std::vector<std::string_view> extensions;
  Diagram (*parse)(std::string_view) = nullptr;
  std::string (*write)(const Diagram&) = nullptr;
  /// Whether a text opens as only this format does. That counts for more than an extension.
  bool (*recognises)(std::string_view) = nullptr;
  /// Throws if something that `write` needs is missing.
  void (*require_tools)() = nullptr;
};

/// "text (.graph), json (.json), ...", for help and messages.
std::string readable_formats();
std::string writable_formats();

/// What messages call a GRAPH argument: its path, or "graph text" if it holds the statements.
std::string graph_source(const std::string& argument);

/// Reads a file, `-`, or the statements themselves: an argument that has an edge operator, `;` or
/// `{` and names no existing file. Without a format's name, the content or the extension decides.
/// `encoding` is that of a file, and empty for UTF-8. Errors name the source. `annotations`, if
/// given, gets what a result of `learn` holds for pictures.
Diagram read_graph(const std::string& argument, const std::optional<std::string>& format = {},
                   const std::string& encoding = {}, Annotations* annotations = nullptr);

/// Whether the text's opening or the path's extension belongs to a format of graphs. `.txt` and
/// graph text without a header show nothing.
bool shows_graph_format(std::string_view text, const std::string& path);

/// What `read_graph` makes of the UTF-8 text of a file. Errors do not name it.
Diagram parse_graph_file(std::string_view text, const std::string& path);

/// The named format, or else that of the extension; text for `-`. Throws if there is none or it
/// cannot be written here, so call it before long work.
const GraphFormat& output_format(const std::string& path,
                                 const std::optional<std::string>& format = {});

void write_graph(const Diagram& diagram, const std::string& path,
                 const std::optional<std::string>& format = {});

}  // namespace sepset
