// A diagram read as a set of separations. `--` means something else in each class, so every
// question about a user's graph starts here, and its answer can name the reading that it used.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

struct Model {
  /// A legal graph with the diagram's separations: the diagram's own, or one member where that
  /// stands for a whole class, as a `pdag` does.
  Graph graph;
  /// The class that the header names, or without one the narrowest that fits. `graph` is in it.
  GraphClass family;
  /// Such as "MAMP chain graph".
  std::string reading;
};

/// Throws, showing the offending cycle or path, if the graph does not fit its header, or has no
/// header and fits no class.
Model read_model(const Diagram& diagram);

/// The same over the observed nodes: where some are flagged `latent` or `selected`, their MAG.
Model read_observed_model(const Diagram& diagram);

/// Whether the class is one in which some set separates each non-adjacent pair.
inline bool is_maximal(const Model& model) { return model.family <= GraphClass::mag; }

/// The model, with an ADMG or ancestral graph turned into its MAG.
Model maximal(Model model);

/// One graph of a chain class, or one MAG, with the model's separations, if there is any. It is the
/// model's own graph if that fits. Polynomial time.
std::optional<Graph> one_member(const Model& model, GraphClass family);

/// A MAG with the model's separations. Throws if there is none.
Graph as_mag(const Model& model);

/// The model, as an ADMG or ancestral graph: its own if that is one, and else an equivalent MAG,
/// which the reading then names. Throws if there is none.
Model with_heads(Model model);

/// The latent projection, for `admg`, which ignores `selected`; or the MAG, for `mag`.
Diagram project(const Model& model, GraphClass target, const NodeSet& hidden,
                const NodeSet& selected);

/// The essential graph or PAG of the model's separations within a class, under its header. Throws
/// if no graph of the class has them.
Diagram essential_graph(const Model& model, GraphClass family);

/// The class for `essential_graph` when the user names none.
GraphClass default_class(const Model& model);

}  // namespace sepset
