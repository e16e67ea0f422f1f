// The sets to adjust for: Z is valid if P(y | do(x)) is the mean of P(y | x, Z) over Z, in every
// model that the graph stands for.
//
// The criterion is that of Perković, Textor, Kalisch and Maathuis (2018):
//   1. each proper possibly causal path from X to Y starts with a certain arrow;
//   2. Z has no descendant of a node after X on such a path;
//   3. Z separates X from Y in the back-door graph, which lacks those first arrows.
// Once 1 holds, all members of a class give the same effect, so one member decides 2 and 3. For
// chain graphs, 3 uses their own separation, which is exact for the linear model. A direct effect
// is the coefficient of the arrow X -> Y, with only that arrow cut (Pearl's single door).
//
// Cost: a check is linear. With knowledge, 1 may cost the sum of the squared degrees.
// adjustment_sets.hpp finds and lists the sets.
#pragma once

#include "sepset/causal/reading.hpp"

namespace sepset {

struct AdjustmentQuery {
  NodeSet exposures;
  NodeSet outcomes;
  bool direct = false;   ///< The effect that passes through no other node, of the one outcome.
  NodeSet include = {};  ///< Nodes that every set must have.
  NodeSet exclude = {};  ///< Nodes that no set may have.
};

/// Why a set is not valid.
struct AdjustmentFault {
  enum class Cause : std::uint8_t {
    unsettled,  ///< No set is: the first edge of `path`, in the marks, may or may not be an arrow.
    forbidden,  ///< The set has `node`, to which `path` leads from X through a causal path's node.
    unusable,   ///< The set has `node`, which is latent or excluded.
    missing,    ///< The set lacks `node`, which is required.
    open_path,  ///< The set leaves `path` of the member open.
  };

  Cause cause;
  Node node = kNoNode;
  Path path = {};
};

class Adjustment {
 public:
  /// The graph must outlive this. Throws if the query's sets overlap, if X or Y is latent, or if a
  /// direct effect is asked of a MAG or PAG.
  Adjustment(const CausalGraph& graph, AdjustmentQuery query);

  const CausalGraph& graph() const { return graph_; }
  const AdjustmentQuery& query() const { return query_; }

  /// Whether any member has a causal path from X to Y, or for a direct effect an arrow.
  bool may_have_effect() const { return may_have_effect_; }
  /// Whether the first condition holds.
  bool is_amenable() const { return unsettled_.empty(); }

  /// Nullopt if the set is valid. It must have no node of X or Y.
  std::optional<AdjustmentFault> check(Nodes set) const;
  bool is_valid(Nodes set) const { return !check(set); }

  /// The nodes that the query includes, and those that the graph always needs.
  const NodeSet& required() const { return required_; }
  /// The nodes that are not X, Y, forbidden, latent or excluded.
  NodeSet allowed() const { return nodes_where(kBarred, false); }
  bool is_allowed(Node v) const { return (roles_[v] & kBarred) == 0; }
  /// The nodes that the second condition rules out, without X and Y.
  NodeSet forbidden() const;

  /// Whether the back-door graph lacks this edge of the member.
  bool is_cut(Node v, const Link& link) const {
    const auto has = [&](Node from, Node to) {
      return (roles_[from] & kExposure) != 0 && (roles_[to] & kFirst) != 0;
    };
    return link.ends == kArrow ? has(v, link.node) : link.ends == kBackArrow && has(link.node, v);
  }

  /// The edges of the member on the paths that bias, given the set. If those are too many to follow
  /// one by one, the edges on all such walks, which may be more.
  std::vector<Edge> biasing_edges(Nodes set) const;
  /// The edges of the marks on proper possibly causal paths, or for a direct effect its arrows.
  std::vector<Edge> causal_edges() const;

 private:
  using Role = std::uint8_t;
  static constexpr Role kExposure = 1, kOutcome = 2, kForbidden = 4, kUnusable = 8;
  static constexpr Role kFirst = 16;     // at the head of a cut arrow
  static constexpr Role kMayReach = 32;  // has a possibly causal path to Y that avoids X
  static constexpr Role kReaches = 64;   // has one in the member
  static constexpr Role kBarred = kExposure | kOutcome | kForbidden | kUnusable;

  NodeSet nodes_where(Role roles, bool has_any) const;
  void spread(const Graph& graph, Nodes sources, bool forwards, Role role);
  void find_unsettled_start();
  void find_unsettled_parent();
  Path possibly_causal_path(const Edge& first) const;
  Path path_to_forbidden(Node v) const;
  const Graph& descent_graph() const;

  const CausalGraph& graph_;
  AdjustmentQuery query_;
  NodeSet required_;
  std::vector<Role> roles_;
  Path unsettled_;
  bool may_have_effect_ = false;
};

}  // namespace sepset
