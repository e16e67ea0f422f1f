#include "sepset/api/adjustment_faults.hpp"

namespace sepset::api {
namespace {

using FaultCause = AdjustmentFault::Cause;

// A path of the marks, with the edges that the user sees.
Path as_written(const GraphHandle& graph, Path path) {
  if (graph.causal().is_one_graph()) return path;
  for (Edge& edge : path) edge.ends = graph.graph().ends(edge.from, edge.to).value_or(edge.ends);
  return path;
}

std::string why_unsettled(const GraphHandle& graph, const Edge& marked) {
  const std::string& a = graph.names()[marked.from];
  const std::string& b = graph.names()[marked.to];
  if (!graph.graph().adjacent(marked.from, marked.to))
    return fmt::format("the graph does not say whether {} causes {}, as both are timeless", a, b);
  const std::string edge = graph.graph().describe(as_written(graph, {marked}));
  if (graph.causal().kind() == CausalKind::dag_class)
    return fmt::format("the edge {} may point either way", edge);
  if (marked.ends == kCircles)
    return fmt::format("the edge {} may point either way, or be no effect at all", edge);
  if (marked.ends == kArrow)
    return fmt::format("a hidden common cause of {} and {} may lie beside the edge {}", a, b, edge);
  return fmt::format("the edge {} may be no effect, but a link such as a hidden common cause",
                     edge);
}

}  // namespace

std::string fault_reason(const GraphHandle& graph, const AdjustmentQuery& query,
                         const AdjustmentFault& fault) {
  if (fault.cause == FaultCause::open_path) return "it leaves a path open that biases";
  if (fault.cause == FaultCause::unsettled)
    return why_unsettled(graph, fault.path[0]) + "; the answer depends on that";
  const std::string& name = graph.names()[fault.node];
  if (fault.cause == FaultCause::missing)
    return fmt::format("it lacks {}: a PAG over time holds only given all of the past", name);
  if (fault.cause == FaultCause::unusable)
    return name + (contains(graph.latent(), fault.node) ? " is latent" : " is excluded");
  return fmt::format("{} must not be adjusted for, as it {} {}", name,
                     graph.causal().kind() == CausalKind::ancestral ? "may be" : "is",
                     query.direct ? "an effect of the outcome"
                                  : "on a causal path or an effect of a variable on one");
}

std::string fault_advice(const GraphHandle& graph, const AdjustmentFault& fault) {
  if (fault.cause != FaultCause::unsettled) return "";
  const auto& [from, to, ends] = fault.path[0];
  if (!graph.graph().adjacent(from, to)) return "";
  const std::string& a = graph.names()[from];
  const std::string& b = graph.names()[to];
  if (graph.causal().kind() == CausalKind::dag_class) {
    return fmt::format(
        "If you know whether {} or {} comes first, direct the edge, or give that to `learn` with "
        "--knowledge.",
        a, b);
  }
  if (graph.causal().kind() == CausalKind::chain_class) {
    return fmt::format(
        "If you know that one of {} and {} causes the other, give that arrow to `learn` with "
        "--require. If no common cause is hidden, learn with --class dag.",
        a, b);
  }
  return fmt::format(
      "A measured cause of {} that has no edge to {} could settle it. If you know where common "
      "causes are hidden, draw that under the header `dag`; if none is, learn with --class dag.",
      a, b);
}

std::string why_no_set_phrase(const GraphHandle& graph, const AdjustmentQuery& query,
                              const AdjustmentFault& fault) {
  if (fault.cause == FaultCause::open_path)
    return "the variables that may be used cannot close every path that biases";
  return fault_reason(graph, query, fault);
}

Path shown_path(const GraphHandle& graph, const AdjustmentFault& fault) {
  return fault.cause == FaultCause::unsettled ? as_written(graph, fault.path) : fault.path;
}

std::string path_line(const GraphHandle& graph, const AdjustmentFault& fault) {
  const CausalGraph& causal = graph.causal();
  const Path path = shown_path(graph, fault);
  const auto is_written = [&](const Edge& edge) {
    return std::ranges::binary_search(graph.graph().links(edge.from), Link{edge.to, edge.ends});
  };
  const auto is_tie = [&](const Edge& edge) {
    return !is_written(edge) && edge.ends == kBidirected &&
           causal.time().both_past(edge.from, edge.to);
  };
  if (path.empty() || (fault.cause == FaultCause::unsettled && path.size() == 1)) return "";
  std::string title = fault.cause == FaultCause::open_path   ? "open path"
                      : fault.cause == FaultCause::unsettled ? "possibly causal path"
                                                             : "path";
  if (std::ranges::any_of(path, is_tie)) {
    title += ", with <-> for common causes before the first lag";
  } else if (!std::ranges::all_of(path, is_written)) {
    title += " in one graph that it stands for";
  }
  return fmt::format("{}: {}\n", title, graph.graph().describe(path));
}

}  // namespace sepset::api
