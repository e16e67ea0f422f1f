#include "sepset/api/report_advice.hpp"

#include "sepset/api/adjustment_faults.hpp"
#include "sepset/causal/adjustment_sets.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset::api {

Json advice_for_each_pair(const GraphHandle& graph) {
  if (graph.graph().size() > kMostAdvisedNodes)
    return {
        {"error", fmt::format("a report has them for at most {} variables", kMostAdvisedNodes)}};
  try {
    graph.causal();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_input) throw;
    return {{"error", error.what()}};
  }
  const CausalGraph& causal = graph.causal();
  Json exposures = Json::array();
  Json reasons = Json::array();
  std::map<std::string, std::size_t> reason_numbers;
  std::size_t bytes = 0;
  Reach reach(causal.names().size());
  for (Node x = 0; x < causal.names().size() && bytes < kMostAdviceBytes; ++x) {
    Json outcomes = Json::object();
    for (const Node y :
         reach.from(causal.marks(), x, [](const Link& to) { return may_be_arrow(to.ends); })) {
      if (y == x || contains(causal.latent(), x) || contains(causal.latent(), y)) continue;
      const Adjustment adjustment(causal, {{x}, {y}});
      if (!adjustment.may_have_effect()) continue;
      if (const std::optional<OptimalSet> optimal = optimal_set(adjustment)) {
        outcomes[std::to_string(y)] = optimal->nodes;
        continue;
      }
      const AdjustmentFault fault = why_no_set(adjustment);
      const std::string reason(
          trim(fmt::format("{}. {}", why_no_set_phrase(graph, adjustment.query(), fault),
                           fault_advice(graph, fault))));
      const auto [entry, is_new] = reason_numbers.emplace(reason, reasons.size());
      if (is_new) reasons.push_back(reason);
      bytes += is_new ? reason.size() : 0;
      outcomes[std::to_string(y)] = entry->second;
    }
    bytes += outcomes.dump().size();
    exposures.push_back(std::move(outcomes));
  }
  return {{"assumption", causal.assumption()}, {"exposures", exposures}, {"reasons", reasons}};
}

}  // namespace sepset::api
