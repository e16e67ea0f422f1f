#include "sepset/equivalence/members.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/member_count.hpp"
#include "sepset/equivalence/member_search.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/graph/traversal.hpp"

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

class DagCounter {
 public:
  explicit DagCounter(WorkMeter& meter) : meter_(meter) {}

  MemberCount of_cpdag(const Graph& cpdag) {
    CountProduct product;
    for (const NodeSet& nodes : group_by(components(cpdag, kToNeighbours))) {
      if (nodes.size() > 1) product.multiply(of_chordal(cpdag.induced(nodes)));
    }
    return product.value();
  }

 private:
  // The recursion is no deeper than the largest clique that misses an edge to the rest.
  MemberCount of_chordal(const Graph& graph) {
    const std::size_t nodes = graph.size();
    const std::size_t edges = graph.edge_count();
    if (edges + 1 == nodes) return nodes;
    if (2 * edges == nodes * (nodes - 1)) {
      MemberCount orders = 1;
      for (std::size_t k = 2; k <= nodes; ++k) orders *= k;
      return orders;
    }
    if (const auto known = counts_.find(graph.names().all()); known != counts_.end())
      return known->second;
    std::size_t work = 4 * (nodes + edges);  // of the orientation rules
    for (Node v = 0; v < graph.size(); ++v) work += graph.links(v).size() * graph.links(v).size();
    MemberCount sum = 0;
    for (Node root = 0; root < graph.size(); ++root) {
      meter_.spend(work);
      std::vector<std::pair<Node, Node>> outwards;
      for (const Link& link : graph.links(root)) outwards.emplace_back(root, link.node);
      Blocks blocks(graph, triplexes_of(graph), GraphClass::dag);
      blocks.assume(outwards);
      sum += of_cpdag(blocks.to_graph());
    }
    return counts_[graph.names().all()] = sum;
  }

  WorkMeter& meter_;
  std::map<std::vector<std::string>, MemberCount> counts_;
};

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
  WorkMeter meter(
      kMostCountingWork,
      fmt::format("the class is too hard to count: too many edges depend on each other, and the "
                  "work passed the limit of {:g} steps; --limit N lists some members",
                  kMostCountingWork),
      context);
  if (query.family == GraphClass::dag) {
    return DagCounter(meter).of_cpdag(essential_of(*member, query.family)).str();
  }
  return count_by_groups(*member, query.family, query.selection, meter).str();
}

}  // namespace sepset
