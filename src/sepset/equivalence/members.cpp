#include "sepset/equivalence/members.hpp"

#include "sepset/equivalence/chordal.hpp"
#include "sepset/equivalence/clique_picking.hpp"
#include "sepset/equivalence/cpdag.hpp"
#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/member_count.hpp"
#include "sepset/equivalence/member_search.hpp"
#include "sepset/equivalence/pag.hpp"

namespace sepset {
namespace {

std::optional<Graph> first_member(const Model& model, const MemberQuery& query) {
  std::optional<Graph> member = one_member(model, query.family);
  if (member && query.family == GraphClass::mag && !query.selection &&
      member->has_edge_type(kLine)) {
    member = mag_of(essential_of(*member, GraphClass::mag));
    if (member && member->has_edge_type(kLine)) return std::nullopt;
  }
  return member;
}

GroupCounts count_groups(const Graph& member, const MemberQuery& query, bool for_draws,
                         const Context& context) {
  WorkMeter meter(
      kMostCountingWork,
      fmt::format("the class is too hard to {}: too many edges depend on each other, and the work "
                  "passed the limit of {:g} steps; --limit N lists some members",
                  for_draws ? "draw from" : "count", kMostCountingWork),
      context);
  return {member, query.family, query.selection, for_draws, meter};
}

}  // namespace

void for_each_member(const Model& model, const MemberQuery& query,
                     const std::function<bool(const Graph&)>& visit, const Context& context) {
  const std::optional<Graph> member = first_member(model, query);
  if (!member || !visit(*member)) return;
  WorkMeter meter(kMostListingWork,
                  fmt::format("the list is incomplete: the search for the next member passed the "
                              "limit of {:g} steps; --limit N stops sooner",
                              kMostListingWork),
                  context);
  const auto visit_next = [&](const Graph& graph) {
    meter.restart();
    context.throw_if_stopped();
    return visit(graph);
  };
  MemberSearch(*member, query.family, query.selection).for_each_other(visit_next, meter);
}

std::string count_members(const Model& model, const MemberQuery& query, const Context& context) {
  const std::optional<Graph> member = first_member(model, query);
  if (!member) return "0";
  if (query.family != GraphClass::dag)
    return count_groups(*member, query, false, context).count().str();
  const Graph cpdag = cpdag_of(*member);
  return CliquePicking(cpdag, cardinality_turns(cpdag)).count().str();
}

std::optional<std::string> count_if_cpdag(const Graph& graph) {
  const std::vector<Node> turns = cardinality_turns(graph);
  if (!is_cpdag(graph, turns)) return std::nullopt;
  return CliquePicking(graph, turns).count().str();
}

void draw_members(const Model& model, const MemberQuery& query, Random random,
                  const std::function<bool(const Graph&)>& visit, const Context& context) {
  const std::optional<Graph> member = first_member(model, query);
  if (!member) return;
  const auto draw_from = [&](auto&& members) {
    while (visit(members.draw(random))) context.throw_if_stopped();
  };
  if (query.family == GraphClass::dag) {
    const Graph cpdag = cpdag_of(*member);
    draw_from(CliquePicking(cpdag, cardinality_turns(cpdag)));
  } else {
    draw_from(count_groups(*member, query, true, context));
  }
}

}  // namespace sepset
