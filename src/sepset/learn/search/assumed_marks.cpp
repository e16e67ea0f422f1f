#include "sepset/learn/search/assumed_marks.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/learn/search/flaws.hpp"
#include "sepset/learn/search/walk.hpp"

namespace sepset {
namespace {

// Directs each edge whose other direction would, by the rules, lead back to an earlier tier.
void rule_out_backward_paths(const Problem& problem, Blocks& blocks) {
  for (bool changed = true; changed && !problem.context.should_stop();) {
    changed = false;
    for (const Edge& edge : blocks.to_graph().edges()) {
      for (const auto& [a, b] : {std::pair{edge.from, edge.to}, std::pair{edge.to, edge.from}}) {
        if (blocks.has(a, b) || blocks.has(b, a)) continue;
        Blocks trial = blocks;
        trial.assume(std::array{std::pair{a, b}});
        if (problem.knowledge.backward_path(trial.to_graph()).empty()) continue;
        blocks.assume(std::array{std::pair{b, a}});
        changed = true;
      }
    }
  }
}

// Counts the edges with one block that are not yet that arrow. Leaving the class costs far more.
class DistanceFromBlocks : public Flaws {
 public:
  DistanceFromBlocks(const Graph& member, const Blocks& blocks, GraphClass family)
      : Flaws(family), member_(member), blocks_(blocks) {}

  double cost(const Graph& graph, Nodes nodes) const override {
    const TriplexVerdict wanted = triplexes_of(member_);
    double sum = 0;
    for (const Node v : nodes) {
      for (const auto& [w, ends] : graph.links(v)) {
        sum += blocks_.has(v, w) && !blocks_.has(w, v) && ends != kArrow ? 1 : 0;
      }
      for_each_unshielded(graph, v, [&](Link a, Node b, Link c) {
        sum += is_triplex(a.ends, c.ends) == wanted(a.node, b, c.node) ? 0 : 1e6;
      });
    }
    return sum;
  }

 private:
  const Graph& member_;
  const Blocks& blocks_;
};

// An edge with a block is shown as a member has it that has as many of the blocks' arrows as a walk
// finds, except that an arrow also stands for a `<->` that the rules do not force.
Graph chain_marks(const Problem& problem, const Graph& member, const Graph& essential) {
  Blocks blocks(member, triplexes_of(member), problem.family);
  blocks.assume(assumed_blocks(problem.knowledge, member));
  if (problem.family == GraphClass::dag) {
    if (!problem.knowledge.untiered().empty()) rule_out_backward_paths(problem, blocks);
    return blocks.to_graph();
  }
  const Graph nearest =
      walk(problem, member, DistanceFromBlocks(member, blocks, problem.family),
           {"placing assumed marks", tuning::kAssumedMarkRounds, tuning::kAssumedMarkAnnealing});
  Graph shown = essential;
  for (const auto& [a, b, ends] : nearest.edges()) {
    const bool forwards = blocks.has(a, b);
    const bool backwards = blocks.has(b, a);
    if (forwards == backwards && (!forwards || essential.ends(a, b) == kBidirected)) continue;
    shown.set(
        a, b,
        ends == kBidirected && forwards != backwards ? (forwards ? kArrow : kBackArrow) : ends);
  }
  return shown;
}

// An edge from the past may stand for a hidden cause that lingers. The rules would deny that only
// because they take the nodes of the past for independent of each other.
Graph with_open_past(const Knowledge& knowledge, Graph pag) {
  for (const Node a : knowledge.time().past()) {
    for (const Node b : pag.adjacents(a))
      pag.set(a, b, knowledge.requires_arrow(a, b) ? kArrow : kCircleArrow);
  }
  return pag;
}

Graph pag_marks(const Knowledge& knowledge, const Graph& mag, Graph pag) {
  for (const auto& [a, b] : assumed_blocks(knowledge, mag)) {
    const Ends own = mag.ends(a, b).value_or(kLine);
    if (own.far != Mark::head) continue;  // a line, which no statement about arrows settles
    const bool required = !knowledge.time().is_past(a) && !knowledge.allows(a, b, kBidirected);
    pag.set(a, b, required ? own : Ends{pag.ends(a, b).value_or(own).near, Mark::head});
  }
  return with_open_past(knowledge, extend_marks(std::move(pag), colliders_of(mag)));
}

// What the members share whose edges from the past all point forwards.
Graph class_over_time(const Problem& problem, const Graph& member) {
  const TimeSlices& time = problem.time();
  if (time.empty()) return essential_of(member, problem.family);
  if (is_chain_class(problem.family))
    return blocks_over_time(member, problem.family, time).to_graph();
  return pag_marks(Knowledge(problem.names, {}, time), member, pag_of(member));
}

void label_assumed(const Graph& learned, Diagram& diagram) {
  for (const Edge& edge : diagram.graph.edges()) {
    const Ends before = learned.ends(edge.from, edge.to).value_or(edge.ends);
    if (before != edge.ends) {
      diagram.edge_attributes[edge] = {{"assumed", ""}, {"learned", std::string(symbol(before))}};
    }
  }
}

// An arrowhead of a chain class only rules out the arrow from there. Where the knowledge says more,
// questions about effects need to know.
void label_known_types(const Problem& problem, Diagram& diagram) {
  for (const Edge& edge : diagram.graph.edges()) {
    if (problem.time().is_past(edge.from)) continue;
    std::vector<std::string> allowed;
    bool says_more = false;
    for (const Ends type : edge_types(problem.family)) {
      if ((type == kBackArrow && edge.ends.far == Mark::head) ||
          (type == kArrow && edge.ends.near == Mark::head)) {
        continue;
      }
      if (problem.knowledge.allows(edge.from, edge.to, type)) {
        allowed.emplace_back(symbol(type));
      } else {
        says_more = true;
      }
    }
    if (says_more && !allowed.empty()) diagram.edge_attributes[edge]["known"] = join(allowed, " ");
  }
}

}  // namespace

std::vector<std::pair<Node, Node>> assumed_blocks(const Knowledge& knowledge,
                                                  const Graph& skeleton) {
  std::vector<std::pair<Node, Node>> ends;
  for (Node a = 0; a < skeleton.size(); ++a) {
    for (const Link& link : skeleton.links(a)) {
      if (!knowledge.allows(a, link.node, kBackArrow)) ends.emplace_back(a, link.node);
    }
  }
  return ends;
}

Blocks blocks_over_time(const Graph& member, GraphClass family, const TimeSlices& time) {
  Blocks blocks(member, triplexes_of(member), family);
  if (!time.empty()) blocks.assume(assumed_blocks(Knowledge(member.names(), {}, time), member));
  return blocks;
}

void label_steered_marks(const Graph& unaided, GraphClass family, Diagram& diagram) {
  const auto is_given = [&](Mark shown, Mark by_data) {
    return shown == by_data || shown == (is_chain_class(family) ? Mark::tail : Mark::circle);
  };
  for (const Edge& edge : diagram.graph.edges()) {
    const std::optional<Ends> own = unaided.ends(edge.from, edge.to);
    const Ends by_data = own.value_or(is_chain_class(family) ? kLine : kCircles);
    if (is_given(edge.ends.near, by_data.near) && is_given(edge.ends.far, by_data.far)) continue;
    Attributes& attributes = diagram.edge_attributes[edge];
    if (attributes.emplace("assumed", "").second)
      attributes["unaided"] = own ? symbol(*own) : "none";
  }
}

void label_settled_marks(const Graph& settled, Diagram& diagram) {
  for (auto& [edge, attributes] : diagram.edge_attributes) {
    if (settled.ends(edge.from, edge.to) == edge.ends && attributes.erase("assumed") > 0)
      attributes["experiment"] = "";
  }
}

Diagram show_class(const Problem& problem, const Graph& member) {
  Graph essential = class_over_time(problem, member);
  if (problem.knowledge.is_only_time())
    return {std::move(essential), essential_kind(problem.family)};
  Diagram diagram{is_chain_class(problem.family) ? chain_marks(problem, member, essential)
                                                 : pag_marks(problem.knowledge, member, essential),
                  essential_kind(problem.family)};
  label_assumed(essential, diagram);
  if (is_chain_class(problem.family) && problem.family != GraphClass::dag)
    label_known_types(problem, diagram);
  return diagram;
}

}  // namespace sepset
