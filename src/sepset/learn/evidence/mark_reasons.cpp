#include "sepset/learn/evidence/mark_reasons.hpp"

#include "sepset/learn/search/assumed_marks.hpp"

namespace sepset {
namespace {

// A node c such that a, b, c is unshielded and `fits(c)`.
template <class Fits>
Node third_node(const Graph& graph, Node a, Node b, Fits&& fits) {
  for (const Link& link : graph.links(b)) {
    if (link.node != a && !graph.adjacent(a, link.node) && fits(link.node)) return link.node;
  }
  return kNoNode;
}

// The unshielded triplex at b that the edge a, b is part of, or an empty string.
std::string triplex_phrase(const Graph& member, Node a, Node b) {
  const TriplexVerdict verdict = triplexes_of(member);
  const Node c = third_node(member, a, b, [&](Node v) { return verdict(a, b, v); });
  if (c == kNoNode) return {};
  const Names& names = member.names();
  return fmt::format(
      "the dependence that appears between {0} and {2} when {1} is held fixed, as between two "
      "causes of {1}",
      names[a], names[b], names[c]);
}

// Why the edge is not a <- b.
std::string block_phrase(const Graph& member, const Blocks& blocks, Node a, Node b) {
  const Names& names = member.names();
  const TriplexVerdict verdict = triplexes_of(member);
  switch (blocks.rule(a, b)) {
    case Rule::r1:
      return triplex_phrase(member, a, b);
    case Rule::r2:
      return fmt::format(
          "the need to hold {0} fixed to make {2} and {1} independent, which rules out {1} -> {0}",
          names[a], names[b], names[third_node(member, b, a, [&](Node c) {
            return blocks.has(c, a) && !verdict(c, a, b);
          })]);
    case Rule::r3:
      return fmt::format("the feedback loop that {} -> {} would close", names[b], names[a]);
    case Rule::r4:
      return fmt::format(
          "their shared neighbours, where {} -> {} would force a feedback loop or a common effect "
          "that the data do not show",
          names[b], names[a]);
    case Rule::cycle:
      return "a ring of four or more variables, whose independences no arrow fits";
    case Rule::none:
    case Rule::assumed:
      break;
  }
  return {};
}

std::string both_phrases(const std::string& one, const std::string& other) {
  if (one.empty() || one == other) return other;
  return other.empty() ? one : one + ", and by " + other;
}

std::string learned_reason(const Learned& learned, const std::optional<Blocks>& blocks,
                           const Edge& edge) {
  const auto [a, b, ends] = edge;
  if (!learned.member) {
    if (ends == kLine || ends == kCircles) return {};
    return "the first independences that the search found";
  }
  const Graph& member = *learned.member;
  if (blocks) {
    return both_phrases(block_phrase(member, *blocks, a, b), block_phrase(member, *blocks, b, a));
  }
  const std::string colliders =
      both_phrases(triplex_phrase(member, a, b), triplex_phrase(member, b, a));
  return colliders.empty() && ends != kCircles ? "what follows from the other arrowheads"
                                               : colliders;
}

std::string experiment_reason(const Experiments& experiments, const Edge& edge) {
  const auto direct = experiments.reasons.find(pair_of(edge.from, edge.to));
  return direct != experiments.reasons.end()
             ? direct->second
             : "what follows from the directions that the experiments settled";
}

}  // namespace

std::map<Pair, std::string> mark_reasons(const Learned& learned) {
  const GraphClass family = learned.options.family;
  const TimeSlices& time = learned.time;
  if (learned.options.undirected) return {};
  std::optional<Blocks> blocks;
  if (learned.member && is_chain_class(family))
    blocks.emplace(blocks_over_time(*learned.member, family, time));
  std::map<Pair, std::string> reasons;
  for (const Edge& edge : time.distinct_edges(learned.diagram.graph)) {
    std::string reason = "the knowledge, so it is assumed and not learned";
    if (learned.diagram.attribute(edge, "assumed") == nullptr)
      reason =
          time.is_past(edge.from) ? "the order of time" : learned_reason(learned, blocks, edge);
    if (learned.diagram.attribute(edge, "experiment") != nullptr)
      reason = experiment_reason(learned.experiments, edge);
    if (!reason.empty()) reasons[pair_of(edge.from, edge.to)] = std::move(reason);
  }
  return reasons;
}

}  // namespace sepset
