// The checks by which a format refuses a graph that it cannot hold.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// Throws the message that all formats share. `what` is the thing that would be lost.
[[noreturn]] void cannot_hold(std::string_view format, std::string_view what);

bool has_control_character(std::string_view text);

/// Throws at a name with a control character or one of these.
void require_names_without(const Names& names, std::string_view characters,
                           std::string_view format);

/// Throws if a node is flagged `latent` or `selected`.
void require_all_observed(const Diagram& diagram, std::string_view format);

/// A graph from a format without headers: a `pag` if it has circles, and of the kind `with_lines`
/// if it has `--` edges.
Diagram with_implied_kind(Graph graph, std::optional<Kind> with_lines);

/// The same for Tetrad and causal-learn, which write both CPDAGs and other graphs with `--`. It is
/// a `pdag` if it has only `->` and `--`, is closed under Meek's rules, and has a DAG. If it is
/// also a chain graph, it has the same separations in both readings.
Diagram with_evident_kind(Graph graph);

/// Whether `copy`, which has the same edges under another header or without their attributes, has
/// the same separations. A graph that is illegal has none to lose.
bool reads_alike(const Diagram& diagram, const Diagram& copy);

/// Throws unless the diagram reads like `copy`, which is what its edges alone would be read as.
void require_same_reading(const Diagram& diagram, const Diagram& copy, std::string_view format);

}  // namespace sepset
