// Graph JSON: `kind`, `nodes` and `edges`, with attributes where the diagram has any.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// Skips keys that it does not know, so the result of any command can be read. Throws, naming the
/// line or the entry, at the first fault.
Diagram parse_graph_json(std::string_view text);

/// An object to which a command may add its own keys. Its edges are in the order of `edges()`.
nlohmann::ordered_json graph_json(const Diagram& diagram);
std::string format_graph_json(const Diagram& diagram);

/// A list like `edges`, in the order and directions given, as for a path.
nlohmann::ordered_json edges_json(const Names& names, std::span<const Edge> edges);

/// Any JSON as one line. Bytes that are not UTF-8, as a path may have, are replaced.
std::string json_line(const nlohmann::ordered_json& json);

/// Whether the text opens with `{"key":`, which graph text never does.
bool is_json_object(std::string_view text);

}  // namespace sepset
