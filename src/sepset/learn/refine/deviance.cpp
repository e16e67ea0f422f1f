#include "sepset/learn/refine/deviance.hpp"

namespace sepset {

// What an edge is to the node that sees it. Only children have no part in that node's fit.
enum Tie : std::uint8_t { kChildOrNone, kParent, kNeighbour, kSpouse };

namespace {

template <class Holds>
bool any_pair_around(const Graph& graph, Node v, const Holds& holds) {
  const auto links = graph.links(v);
  for (std::size_t i = 0; i < links.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (holds(links[j].node, links[i].node)) return true;
    }
  }
  return false;
}

Tie tie_of(std::optional<Ends> ends) {
  constexpr std::array kByMarks = {kNeighbour, kChildOrNone, kParent, kSpouse};
  const Ends marks = ends.value_or(kArrow);
  return kByMarks[2 * static_cast<int>(marks.near) + static_cast<int>(marks.far)];
}

// A component's hash sums that of each node and those of its ties.
std::uint64_t node_hash(Node v) { return mix(~static_cast<std::uint64_t>(v)); }
std::uint64_t tie_hash(Node v, Node other, Tie tie) {
  return mix(static_cast<std::uint64_t>(v) << 32 | static_cast<std::uint64_t>(other)) * tie;
}

}  // namespace

// What one walker knows of its graph: whole components, each read when a move first touches it.
class PenalizedDeviance::Ledger : public Appraiser {
 public:
  Ledger(const PenalizedDeviance& objective, MemberEditor& editor)
      : objective_(objective),
        editor_(editor),
        nodes_(editor.graph().size()),
        seen_(editor.graph().size()) {}

  double rise(std::span<const Change> changes, double allowance) override {
    const double penalty = list_edits(changes);
    double full = 0;
    double rough = 0;
    seen_.clear();
    for (const Edit& edit : edits_) {
      const Node leader = read(edit.node);
      if (!seen_.add(leader)) continue;
      full += nodes_[leader].full;
      rough += nodes_[leader].rough;
    }
    for (const auto& [v, other, old, fresh] : edits_) retie(v, other, old, fresh);
    start_gathering();
    for (const Edit& edit : edits_) gather(edit.node);
    for (const auto& [v, other, old, fresh] : edits_) retie(v, other, fresh, old);

    const std::size_t start = editor_.now();
    const double weight = objective_.weight_;
    const double guess = penalty + weight * (sum_after(changes, start, Fit::rough) - rough);
    const auto is_tangled = [&](const Edit& edit) { return objective_.is_tangled_[edit.node]; };
    const double excess = guess - allowance;
    const bool is_near =
        excess <= tuning::kRoughMargin + weight * tuning::kRoughMarginOfFit ||
        (excess <= tuning::kTangledMargin && std::ranges::any_of(edits_, is_tangled));
    const double found =
        is_near ? penalty + weight * (sum_after(changes, start, Fit::full) - full) : INFINITY;
    editor_.undo_to(start);
    return found;
  }

  void forget(std::span<const Change> changes) override {
    start_gathering();
    for (const Change& change : changes) {
      for (const Node v : {change.a, change.b}) {
        if (nodes_[v].leader != kNoNode) gather(v);
      }
    }
    for (const Node v : members_) nodes_[v].leader = kNoNode;
  }

  double effort(Node v) override {
    const double size = nodes_[read(v)].ties / tuning::kOrdinaryComponentEdges;
    return 1 + size * size * size;
  }

 private:
  struct Entry {
    Node leader = kNoNode;  // of its component, if that has been read
    std::uint32_t ties = 0;
    std::uint64_t hash = 0;
    std::vector<Node> sideways;
    double full = 0;  // these two, like `ties`, are those of the component that it leads
    double rough = 0;
  };

  // One end of a change.
  struct Edit {
    Node node;
    Node other;
    Tie old;
    Tie fresh;
  };

  // Its members are a stretch of members_.
  struct Component {
    std::uint32_t first;
    std::uint32_t size;
    std::uint64_t hash;
  };

  // Returns the rise in the cost of the edges.
  double list_edits(std::span<const Change> changes) {
    edits_.clear();
    double penalty = 0;
    const auto reversed = [](std::optional<Ends> ends) {
      return ends.value_or(kBackArrow).reversed();
    };
    for (const auto& [a, b, ends] : changes) {
      const std::optional<Ends> old = editor_.graph().ends(a, b);
      penalty += objective_.penalty(a, b, ends) - objective_.penalty(a, b, old);
      for (const Edit& edit : {Edit{a, b, tie_of(old), tie_of(ends)},
                               Edit{b, a, tie_of(reversed(old)), tie_of(reversed(ends))}}) {
        if (edit.old != edit.fresh) edits_.push_back(edit);
      }
    }
    return penalty;
  }

  void retie(Node v, Node other, Tie old, Tie fresh) {
    Entry& entry = nodes_[v];
    entry.hash += tie_hash(v, other, fresh) - tie_hash(v, other, old);
    if ((old >= kNeighbour) == (fresh >= kNeighbour)) return;
    if (fresh >= kNeighbour) return entry.sideways.push_back(other);
    *std::ranges::find(entry.sideways, other) = entry.sideways.back();
    entry.sideways.pop_back();
  }

  void start_gathering() {
    seen_.clear();
    members_.clear();
    components_.clear();
  }

  // Lists v's component, unless it is listed.
  void gather(Node v) {
    if (!seen_.add(v)) return;
    const auto first = static_cast<std::uint32_t>(members_.size());
    std::uint64_t hash = 0;
    members_.push_back(v);
    for (std::size_t i = first; i < members_.size(); ++i) {
      const Entry& entry = nodes_[members_[i]];
      hash += entry.hash;
      for (const Node u : entry.sideways) {
        if (seen_.add(u)) members_.push_back(u);
      }
    }
    objective_.cache_.prefetch(hash);
    components_.push_back({first, static_cast<std::uint32_t>(members_.size()) - first, hash});
  }

  // Returns the leader of v's component.
  Node read(Node v) {
    if (nodes_[v].leader == kNoNode) read_anew(v);
    return nodes_[v].leader;
  }

  void read_anew(Node leader) {
    const Graph& graph = editor_.graph();
    Entry& lead = nodes_[leader];
    std::uint64_t hash = 0;
    lead.ties = 0;
    lead.leader = leader;
    members_.assign(1, leader);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Node v = members_[i];
      Entry& entry = nodes_[v];
      entry.hash = node_hash(v);
      entry.sideways.clear();
      for (const auto& [other, ends] : graph.links(v)) {
        retie(v, other, kChildOrNone, tie_of(ends));
        lead.ties += ends == kArrow ? 0 : 1;
      }
      for (const Node u : entry.sideways) {
        if (std::exchange(nodes_[u].leader, leader) == kNoNode) members_.push_back(u);
      }
      hash += entry.hash;
    }
    lead.full = objective_.deviance(graph, members_, hash, Fit::full);
    lead.rough = objective_.deviance(graph, members_, hash, Fit::rough);
  }

  // Of the listed components. The changes are applied, if they are not yet, only for a new one.
  double sum_after(std::span<const Change> changes, std::size_t start, Fit fit) {
    double sum = 0;
    for (const auto& [first, size, hash] : components_) {
      if (const std::optional<double> known = objective_.cache_.find(key_of(size, hash, fit))) {
        sum += *known;
        continue;
      }
      if (sum == INFINITY) break;
      if (editor_.now() == start) editor_.apply_allowed(changes);
      const std::span<Node> members = std::span(members_).subspan(first, size);
      sum += fit == Fit::rough && size > 1 && !editor_.admits_component(members)
                 ? objective_.cache_.store(key_of(size, hash, fit), INFINITY)
                 : objective_.deviance(editor_.graph(), members, hash, fit);
    }
    return sum;
  }

  const PenalizedDeviance& objective_;
  MemberEditor& editor_;
  std::vector<Entry> nodes_;
  std::vector<Edit> edits_;
  std::vector<Node> members_;
  std::vector<Component> components_;
  Marker seen_;
};

PenalizedDeviance::PenalizedDeviance(const Problem& problem, const ComponentScore& score,
                                     const Graph& dag)
    : score_(score),
      is_small_(problem.variables.size() < tuning::kFewestVariablesToSpare),
      is_tangled_(dag.size(), is_small_),
      is_disputed_(dag.size()),
      moves_(problem.family),
      dag_(dag),
      time_(problem.time()),
      cache_(time_.empty() ? std::size_t{8192} * problem.variables.size()
                           : std::size_t{2048} * (dag.size() - time_.past().size())) {}

std::size_t PenalizedDeviance::find_tangles(const Graph& graph) {
  for (Node v = 0; v < graph.size() && !is_small_; ++v) {
    std::size_t triangles = 0;
    is_tangled_[v] = any_pair_around(graph, v, [&](Node a, Node b) {
      return graph.adjacent(a, b) && ++triangles == tuning::kTrianglesOfATangle;
    });
  }
  return is_small_ ? 0 : std::ranges::count(is_tangled_, true);
}

void PenalizedDeviance::add_disputes(const Graph& one, const Graph& other) {
  for (Node v = 0; v < one.size(); ++v) {
    const auto differs = [&](Node a, Node b) {
      return is_triplex(*one.ends(v, a), *one.ends(v, b)) !=
                 is_triplex(*other.ends(v, a), *other.ends(v, b)) &&
             !one.adjacent(a, b);
    };
    if (one.adjacents(v) != other.adjacents(v) || any_pair_around(one, v, differs))
      is_disputed_[v] = true;
  }
}

void PenalizedDeviance::limit_rows(double rows) {
  weight_ = std::min(1.0, rows / static_cast<double>(score_.rows()));
}

double PenalizedDeviance::penalty(Node a, Node b, std::optional<Ends> ends) const {
  if (!ends) return 0;
  if (ends->near == ends->far)
    return score_.cost({a, b, *ends}) + score_.cost({b, a, *ends}) + tuning::kSymmetricEdgeCost;
  return 2 * score_.cost(ends == kArrow ? Edge{a, b, kArrow} : Edge{b, a, kArrow});
}

// A single node's rough fit is its full one. The two keys of the others share a cache line.
std::uint64_t PenalizedDeviance::key_of(std::size_t members, std::uint64_t hash, Fit fit) {
  return hash ^ static_cast<std::uint64_t>(fit == Fit::rough && members > 1);
}

double PenalizedDeviance::deviance(const Graph& graph, std::span<Node> members, std::uint64_t hash,
                                   Fit fit) const {
  constexpr double kUnfittable = 1e9;
  constexpr double kTolerance = 0.1;
  return cache_.get(key_of(members.size(), hash, fit), [&] {
    std::ranges::sort(members);
    return std::min(score_.deviance(graph, members, fit == Fit::rough ? INFINITY : kTolerance),
                    kUnfittable);
  });
}

double PenalizedDeviance::cost(const Graph& graph, Nodes nodes) const {
  Reach sideways(graph.size());
  Marker done(graph.size());
  double sum = 0;
  for (const Node start : nodes) {
    if (done.has(start)) continue;
    std::vector<Node> members = sideways.from(graph, start, kSideways);
    std::uint64_t hash = 0;
    for (const Node v : members) {
      done.add(v);
      hash += node_hash(v);
      for (const auto& [other, ends] : graph.links(v)) {
        hash += tie_hash(v, other, tie_of(ends));
        if (ends == kBackArrow || (ends != kArrow && other < v)) sum += penalty(v, other, ends);
      }
    }
    sum += weight_ * deviance(graph, members, hash, Fit::full);
  }
  return sum;
}

std::unique_ptr<Appraiser> PenalizedDeviance::appraiser(MemberEditor& editor) const {
  return std::make_unique<Ledger>(*this, editor);
}

void PenalizedDeviance::propose(const Graph& graph, Node v, Random& random,
                                std::vector<Change>& move) const {
  moves_.any(graph, dag_, v, random, move);
}

// A wrong graph either patches its mistake with an edge, which closes a triangle, or leaves a
// dependence that an edge would nearly pay for.
bool PenalizedDeviance::is_settled(const Graph& graph, Node v, const Trial& trial) const {
  // The order search has already found the best parents in the past.
  const auto leads_to_past = [&](const Link& link) { return time_.is_past(link.node); };
  if (std::ranges::all_of(graph.links(v), leads_to_past) &&
      std::ranges::all_of(dag_.links(v), leads_to_past))
    return true;
  if (visit_ == Visit::all) return false;
  if (visit_ != Visit::doubtful)
    return !is_tangled_[v] && !(visit_ == Visit::disputed && is_disputed_[v]);
  const auto nearly_pays = [&](Node a, Node b) {
    bool is_legal = false;
    for (const Ends type : moves_.types()) {
      const std::optional<double> rise = trial(std::array{Change{a, b, type}});
      if (rise && *rise < tuning::kNearlyPays) return true;
      is_legal = is_legal || rise.has_value();
    }
    return !is_legal;  // it may, for all that is known
  };
  return !any_pair_around(graph, v, [&](Node a, Node b) { return graph.adjacent(a, b); }) &&
         !any_pair_around(graph, v, nearly_pays);
}

}  // namespace sepset
