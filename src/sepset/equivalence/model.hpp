// A diagram read as a set of separations. `--` means something else in each class, so every
// question about a user's graph starts here, and its answer can name the reading that it used.
#pragma once

#include <memory>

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

  /// The diagram's header, and whether any of its marks are assumed.
  std::optional<Kind> header = {};
  bool has_assumed_marks = false;
  /// The diagram's edges, where they differ from `graph`. Use `written_graph`.
  std::shared_ptr<const Graph> written = {};

  /// Set where `graph` only has the separations of another model, as that model's MAG does. Its
  /// edges then need not mean what the user drew. Use `drawn_model`.
  std::shared_ptr<const Model> source = {};
  /// The nodes of `source` that `graph` is conditioned on.
  NodeSet selected = {};
};

/// The model as `read_model` gave it, with its latent and selected nodes.
const Model& drawn_model(const Model& model);

/// That model's edges as the diagram has them, with circles, undirected edges and assumed marks.
const Graph& written_graph(const Model& model);

enum class StandsFor : std::uint8_t {
  one_graph,
  /// All graphs that are equivalent to `Model::graph`: a CPDAG, an essential graph or a PAG.
  equivalence_class,
  /// Those of them that have the written marks: some marks are assumed, or a `pdag` has an arrow
  /// that its CPDAG lacks.
  class_with_knowledge,
};

/// What the written graph stands for. Unless it is one graph, the drawn model's `graph` is an
/// arbitrary member, which answers questions of separation but not those of cause. Under a chain
/// header or `pdag`, this costs one essential graph.
StandsFor stands_for(const Model& model);

/// Throws, showing the offending cycle or path, if the graph does not fit its header, or has no
/// header and fits no class.
Model read_model(const Diagram& diagram);

/// The same over the observed nodes: where some are flagged `latent` or `selected`, their MAG.
Model read_observed_model(const Diagram& diagram);

/// Whether the class is one in which some set separates each non-adjacent pair.
inline bool is_maximal(const Model& model) { return is_maximal(model.family); }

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
