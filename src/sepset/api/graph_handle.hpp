// A graph as the operations take it. A handle cannot be changed and is cheap to copy. It checks its
// graph on the first question and keeps the `Model`, so later questions cost only their own search.
#pragma once

#include "sepset/api/options.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
class CausalGraph;
struct Annotations;
}  // namespace sepset

namespace sepset::api {

/// How to read a graph's file.
struct GraphReading {
  std::optional<std::string> format;  ///< By default the content or the extension decides.
  std::string encoding;               ///< Empty for UTF-8.

  static const OptionTable<GraphReading>& table();
};

/// An edge by name, such as {"A", "->", "B"}.
struct NamedEdge {
  std::string from;
  std::string type;
  std::string to;
};

using NameList = std::vector<std::string>;

class GraphHandle {
 public:
  /// `source`, if there is one, opens the messages about this graph.
  explicit GraphHandle(Diagram diagram = {}, std::string source = {});
  /// From a file, `-` or statements, as `read_graph` takes them.
  static GraphHandle read(const std::string& argument, const GraphReading& reading = {});

  /// As it is written. It need not be legal.
  const Diagram& diagram() const;
  /// The same with the sizes, doubts and tiers of the result that it came from, for a picture.
  Diagram drawn() const;
  const Graph& graph() const { return diagram().graph; }
  const Names& names() const { return graph().names(); }
  /// Its nodes and edges together.
  std::size_t size() const;
  const NodeSet& latent() const;
  const NodeSet& selected() const;
  /// The nodes that have one of `kNodeFlags`.
  NameList flagged(const std::string& flag) const;

  /// These throw unless the graph fits its header or, without one, some class.
  const Model& model() const;
  const Model& observed_model() const;
  /// Whether `model()` has been computed.
  bool is_checked() const;
  /// The graph read as causes. It also throws where that is not covered.
  const CausalGraph& causal() const;
  /// Whether `causal()` has been computed.
  bool is_read_causally() const;

  /// Returns work(), and puts the graph's source before the message of any error from it.
  template <class Work>
  auto naming_source(Work&& work) const {
    return source_.empty() ? work() : naming_file(source_, work);
  }
  /// Throws at an unknown name.
  NodeSet nodes(const NameList& names) const;

  /// The relatives of any of the nodes, sorted. They follow the edges as written, so an edge of a
  /// PAG that has a circle counts only for `adjacents`. Neighbours are joined by `--`, and spouses
  /// by `<->`. A node is its own ancestor or descendant only on a directed cycle.
  NameList parents(const NameList& of) const;
  NameList children(const NameList& of) const;
  NameList spouses(const NameList& of) const;
  NameList neighbours(const NameList& of) const;
  NameList adjacents(const NameList& of) const;
  NameList ancestors(const NameList& of) const;
  NameList descendants(const NameList& of) const;

  /// Edits return a new graph, which keeps the header and the attributes of all that remains. They
  /// throw if asked to keep or remove what is not there. Each takes O(n + m).
  GraphHandle subgraph(const NameList& kept) const;
  GraphHandle with_nodes(const NameList& added) const;
  GraphHandle without_nodes(const NameList& removed) const;
  /// Adds the edges beside any that their pairs have, and their nodes if those are new.
  GraphHandle with_edges(const std::vector<NamedEdge>& added) const;
  GraphHandle without_edges(const std::vector<NamedEdge>& removed) const;
  GraphHandle with_kind(std::optional<Kind> kind) const;
  /// Exactly these nodes then have the flag, which is one of `kNodeFlags`.
  GraphHandle with_flag(const std::string& flag, const NameList& marked) const;
  /// The same graph, whose pictures show these annotations. An edit keeps them unless it adds nodes
  /// or changes edges.
  GraphHandle with_annotations(Annotations annotations) const;
  /// Null if it has none.
  const Annotations* annotations() const { return annotations_.get(); }

  /// By nodes, edges, header and `kNodeFlags`. Other attributes do not count.
  bool operator==(const GraphHandle& other) const;
  std::size_t hash() const;

 private:
  struct State;

  GraphHandle keeping_annotations(GraphHandle edited) const;

  std::shared_ptr<const State> state_;
  std::shared_ptr<const Annotations> annotations_;
  std::string source_;
};

/// The attributes that give a node a role.
enum class NodeFlag : std::uint8_t { latent, selected, exposure, outcome, adjusted };
inline constexpr Vocabulary<NodeFlag, 5> kNodeFlags{
    "flag", {"latent", "selected", "exposure", "outcome", "adjusted"}};

}  // namespace sepset::api
