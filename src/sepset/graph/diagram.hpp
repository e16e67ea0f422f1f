// A graph as a file holds it: the edges, the header that says how to read them, and attributes.
#pragma once

#include <map>
#include <utility>

#include "sepset/graph/classes.hpp"

namespace sepset {

/// dagitty's `[key=value, flag]`. A flag has an empty value.
using Attributes = std::map<std::string, std::string>;

struct Diagram {
  Graph graph;
  std::optional<Kind> kind = {};
  Attributes attributes = {};
  std::map<Node, Attributes> node_attributes = {};
  std::map<Edge, Attributes> edge_attributes = {};  ///< By canonical edge.

  /// The nodes that have an attribute, such as `latent` or `selected`.
  NodeSet flagged(const std::string& key) const;

  /// Copies the attributes of another diagram, and of those of its nodes that this one has.
  void take_node_attributes(const Diagram& source);

  /// The graph with each edge that knowledge changed put back to the type in its attribute
  /// `learned`.
  Graph without_assumptions() const;
  bool has_assumptions() const;

  /// An edge's attribute, or null.
  const std::string* attribute(const Edge& edge, const std::string& key) const;

  bool operator==(const Diagram&) const = default;
};

/// Collects nodes and edges by name, in any order.
class DiagramBuilder {
 public:
  static constexpr Node kMostNodes = 10'000'000;
  static constexpr std::size_t kMostEdges = 50'000'000;

  /// A provisional number for the name, which is added if new.
  Node node(std::string_view name);
  void edge(Node from, Node to, Ends ends, const Attributes& attributes = {});
  void annotate(Node node, const Attributes& attributes);

  Diagram build(std::optional<Kind> kind, Attributes attributes = {}) &&;

 private:
  struct Slot {
    std::uint64_t key = 0;  // a short name with its length, or the hash of a long one
    Node node = kNoNode;
  };

  std::vector<std::string> names_;
  std::vector<Slot> slots_;  // open addressing
  std::vector<Edge> edges_;
  std::vector<std::pair<Node, Attributes>> node_attributes_;
  std::vector<std::pair<Edge, Attributes>> edge_attributes_;
};

}  // namespace sepset
