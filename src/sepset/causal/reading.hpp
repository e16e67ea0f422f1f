// A diagram read as statements about causes, with the sentence that says what this assumes.
//
//   dag, or no header and no `--`   arrows are direct causes, and `<->` is a hidden common cause
//   pdag                            any DAG that directs its `--` edges
//   one chain graph                 X = BX + e, with errors that depend along `--` and `<->`
//   essential graph                 any equivalent chain graph that obeys the knowledge
//   mag, pag                        any DAG with hidden nodes that it stands for (Zhang 2008)
//
// A class is held as one member, and as marks that say where any member may have an arrow. In a
// time series the member also has the ties that the steps before the first lag make.
//
// Cost: linear for one graph; for a class, that of its essential graph. `certain_arrows` searches
// the members of a class of chain graphs, within the bound of equivalence/edge_types.hpp.
#pragma once

#include <map>
#include <mutex>

#include "sepset/equivalence/model.hpp"
#include "sepset/graph/time_slices.hpp"

namespace sepset {

enum class CausalKind : std::uint8_t {
  diagram,      ///< One DAG or ADMG.
  chain_graph,  ///< One chain graph that has `--` edges.
  dag_class,    ///< A CPDAG, perhaps with knowledge.
  chain_class,  ///< An essential graph of AMP, MVR or MAMP chain graphs, perhaps with knowledge.
  ancestral,    ///< A MAG or PAG, perhaps with knowledge.
};

/// Whether an edge of `CausalGraph::marks` may be an arrow from its near end.
constexpr bool may_be_arrow(Ends ends) { return ends.near != Mark::head && ends.far != Mark::tail; }

/// Whether an edge is an arrow, without a hidden common cause beside it that the graph omits.
enum class ArrowStatus : std::uint8_t { never, sometimes, always };

class CausalGraph {
 public:
  /// Throws if the graph is illegal, or is of a kind that is not covered, as with selection.
  explicit CausalGraph(const Diagram& diagram) : CausalGraph(diagram, read_model(diagram)) {}
  /// `model` is `read_model(diagram)`.
  CausalGraph(const Diagram& diagram, const Model& model);

  CausalKind kind() const { return kind_; }
  bool is_one_graph() const {
    return kind_ == CausalKind::diagram || kind_ == CausalKind::chain_graph;
  }
  /// Whether knowledge, experiments or time narrow the class.
  bool has_knowledge() const { return has_knowledge_; }
  GraphClass family() const { return family_; }

  /// Such as "CPDAG".
  const std::string& reading() const { return reading_; }
  /// One plain sentence.
  const std::string& assumption() const { return assumption_; }

  const Names& names() const { return member_.names(); }
  /// The graph itself, or one member of its class that obeys the knowledge. In a time series it
  /// may have two edges on a pair, and `<->` loops.
  const Graph& member() const { return member_; }
  /// The member's adjacencies, with a circle at each end that may differ between members.
  const Graph& marks() const { return marks_ ? *marks_ : member_; }

  /// The nodes flagged `latent`.
  const NodeSet& latent() const { return latent_; }
  /// The nodes without which the graph's separations cannot be trusted: the past of a PAG.
  const NodeSet& always_given() const { return always_given_; }
  const TimeSlices& time() const { return time_; }

  /// The status of each edge as an arrow from `from` to `to`, across the class. In a MAG or PAG,
  /// only a visible arrow is `always` one. Where a search passes its bound, it is `sometimes`.
  std::vector<ArrowStatus> certain_arrows(std::span<const Edge> edges) const;
  /// In a class of chain graphs, whether the knowledge lets this edge have the type, seen from a.
  bool allows(Node a, Node b, Ends type) const;

 private:
  void read_dag_class(const Diagram& diagram, const Model& model);
  void read_chain_class(const Diagram& diagram, const Model& model);
  void read_ancestral(const Diagram& diagram, const Model& model);
  void extend_over_time();

  CausalKind kind_ = CausalKind::diagram;
  GraphClass family_;
  bool has_knowledge_ = false;
  std::string reading_;
  std::string assumption_;
  Graph member_;
  std::optional<Graph> marks_;
  NodeSet latent_;
  NodeSet always_given_;
  TimeSlices time_;

  // For a class of chain graphs. Types are seen from the lower node.
  Graph searched_;  // the member, without the edges that only repeat others in time
  std::map<Pair, std::vector<Ends>> allowed_;
  mutable std::mutex mutex_;
  mutable std::map<Pair, std::vector<Ends>> types_;
};

}  // namespace sepset
