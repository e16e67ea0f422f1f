// Background knowledge: tiers in time, and edges that are forbidden or required.
//
// No node is an ancestor of one in an earlier tier, and an edge across tiers is a forward `->` or a
// `<->`, never `--`. Forbidding `A -> B` rules out that arrow only. A required arrow is exactly
// that arrow.
//
// In a time series the past is given: a search leaves it without edges of its own, and joins it to
// the present by arrows only. A statement holds at every step, and tiers order the present.
#pragma once

#include <map>

#include "sepset/graph/classes.hpp"
#include "sepset/graph/time_slices.hpp"

namespace sepset {

/// Knowledge as a user states it, by name.
struct KnowledgeSpec {
  struct Tier {
    std::vector<std::string> names;
    bool no_edges_within = false;
    bool causes_only_next = false;  ///< No arrow leads from it past the next tier.

    bool operator==(const Tier&) const = default;
  };
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  std::vector<Tier> tiers = {};  ///< The earliest first. A name listed twice takes its last tier.
  Pairs forbidden = {};          ///< Arrows, from and to.
  Pairs required = {};
  Pairs adjacent = {};  ///< Joined by an edge of any type.
  Pairs apart = {};     ///< Not adjacent.
  /// Every edge to another variable is an arrow out of these. Among them, there is no `<->`.
  std::vector<std::string> causeless = {};

  bool operator==(const KnowledgeSpec&) const = default;
};

class Knowledge {
 public:
  static constexpr int kNoTier = -1;

  /// None.
  Knowledge() = default;
  /// Throws, listing unknown names with the nearest known ones, or showing a contradiction.
  Knowledge(const Names& names, const KnowledgeSpec& spec, TimeSlices time = {});

  bool empty() const { return tier_.empty(); }
  /// Whether there is nothing but the order of time, if that.
  bool is_only_time() const { return is_only_time_; }
  const TimeSlices& time() const { return time_; }
  int tier(Node v) const { return empty() ? kNoTier : tier_[v]; }
  /// The nodes in no tier, if there are tiers.
  const NodeSet& untiered() const { return untiered_; }

  /// Whether the pair may have this edge, seen from a, or with nullopt none.
  bool allows(Node a, Node b, std::optional<Ends> ends) const {
    return empty() || permits(a, b, ends);
  }
  bool allows_any(Node a, Node b, GraphClass family) const;
  bool requires_arrow(Node a, Node b) const;
  /// The nodes that must be adjacent to v.
  NodeSet partners(Node v) const { return empty() ? NodeSet{} : joined_.adjacents(v); }

  /// Keeps v from all edges that are not required.
  void isolate(Node v) { isolated_[v] = true; }

  /// Whether a comes before b in every order from which a search builds a DAG.
  bool precedes(Node a, Node b) const;
  /// The order nearest to `preferred` that has the arrows of `dag`, the required arrows and the
  /// tiers all pointing forwards. The DAG must obey the knowledge.
  std::vector<Node> arrange(const Graph& dag, Nodes preferred) const;

  /// A directed path from one tier to an earlier one, or an empty path. O(n + m).
  Path backward_path(const Graph& graph) const;
  bool is_obeyed_by(const Graph& member) const;

 private:
  bool permits(Node a, Node b, std::optional<Ends> ends) const;
  void check_consistency() const;

  TimeSlices time_;
  bool is_only_time_ = true;
  std::vector<int> tier_;
  std::vector<KnowledgeSpec::Tier> tiers_;
  NodeSet untiered_;
  NodeSet causeless_;
  std::vector<bool> isolated_;
  Graph forbidden_;  // arrows, and lines for pairs that are apart
  Graph joined_;     // required arrows, and lines for pairs that are only adjacent
  Graph ordered_;    // the arrows that a DAG must then have
};

}  // namespace sepset
