// Operations whose result is a graph: the essential graph, a projection, a random graph, and a
// graph with the header that it is read under.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"

namespace sepset::api {

struct GraphResult : Result {
  explicit GraphResult(GraphHandle made) : graph(std::move(made)) {}

  GraphHandle graph;
  /// How the operation read its own input, where that is worth a note.
  std::string reading;

  std::string text() const override;
  Json json() const override;
  std::string notes() const override { return reading.empty() ? "" : read_as(reading); }
};

struct EssentialOptions {
  std::optional<GraphClass> graph_class;  ///< By default the header's, or the narrowest that fits.

  static const OptionTable<EssentialOptions>& table();
};

struct EssentialResult : GraphResult {
  using GraphResult::GraphResult;

  GraphClass graph_class{};

  Json json() const override;
  /// With the key to the marks.
  std::string notes() const override;
};

/// Of the observed nodes, which keep their attributes.
EssentialResult essential(const GraphHandle& graph, const EssentialOptions& options = {},
                          const Context& context = {});

struct ProjectOptions {
  GraphClass to = GraphClass::mag;  ///< Or `admg`, for the latent projection.
  /// These add to the nodes that the graph flags `latent` and `selected`.
  NameList hide;
  NameList select;

  static const OptionTable<ProjectOptions>& table();
};

struct ProjectResult : GraphResult {
  using GraphResult::GraphResult;

  Json json() const override;
};

ProjectResult project(const GraphHandle& graph, const ProjectOptions& options,
                      const Context& context = {});

struct RandomOptions {
  GraphClass graph_class{};
  Node nodes = 0;
  double degree = 0;  ///< The average number of edges at a node.

  static const OptionTable<RandomOptions>& table();
};

GraphResult random_graph(const RandomOptions& options, const Context& context = {});

/// A graph without a header gets that of the narrowest class that fits it. An illegal one gets a
/// warning instead, so that it can still be drawn and mended.
GraphResult with_header(const GraphHandle& graph, const Context& context = {});

struct ConvertOptions {
  NameList nodes;  ///< All, if empty.

  static const OptionTable<ConvertOptions>& table();
};

/// `with_header`, and then the subgraph on the nodes. That keeps the header, which says how to read
/// its marks, with a warning if they are no longer legal under it, as a PAG's may not be.
GraphResult convert(const GraphHandle& graph, const ConvertOptions& options = {},
                    const Context& context = {});

}  // namespace sepset::api
