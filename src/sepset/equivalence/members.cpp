#include "sepset/equivalence/members.hpp"

#include "sepset/equivalence/essential.hpp"
#include "sepset/equivalence/member_count.hpp"
#include "sepset/equivalence/pag.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

using Count = MemberCount;

// Meters work, lets the user interrupt it, and throws past a limit.
class Meter {
 public:
  Meter(double limit, const Context& context) : limit_(limit), context_(context) {}

  void operator()(std::size_t work) {
    const auto before = spent_;
    spent_ += work;
    if (before >> 16 != spent_ >> 16) context_.throw_if_stopped();
    if (static_cast<double>(spent_) <= limit_) return;
    fail(
        "the class is too hard to count: too many edges depend on each other, and the work "
        "passed the limit of {:g} steps; --limit N lists some members",
        limit_);
  }

 private:
  double limit_;
  const Context& context_;
  std::size_t spent_ = 0;
};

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
  explicit DagCounter(Meter& meter) : meter_(meter) {}

  Count of_cpdag(const Graph& cpdag) {
    Count product = 1;
    for (const NodeSet& nodes : group_by(components(cpdag, kToNeighbours))) {
      if (nodes.size() > 1) product *= of_chordal(cpdag.induced(nodes));
    }
    return product;
  }

 private:
  // The recursion is no deeper than the largest clique that misses an edge to the rest.
  Count of_chordal(const Graph& graph) {
    const std::size_t nodes = graph.size();
    const std::size_t edges = graph.edge_count();
    if (edges + 1 == nodes) return nodes;
    if (2 * edges == nodes * (nodes - 1)) {
      Count orders = 1;
      for (std::size_t k = 2; k <= nodes; ++k) orders *= k;
      return orders;
    }
    if (const auto known = counts_.find(graph.names().all()); known != counts_.end())
      return known->second;
    Count sum = 0;
    for (Node root = 0; root < graph.size(); ++root) {
      meter_(4 * (nodes + edges) * (1 + edges / nodes));
      std::vector<std::pair<Node, Node>> outwards;
      for (const Link& link : graph.links(root)) outwards.emplace_back(root, link.node);
      Blocks blocks(graph, triplexes_of(graph), GraphClass::dag);
      blocks.assume(outwards);
      sum += of_cpdag(blocks.to_graph());
    }
    return counts_[graph.names().all()] = sum;
  }

  Meter& meter_;
  std::map<std::vector<std::string>, Count> counts_;
};

}  // namespace

void for_each_member(const Model& model, const MemberQuery& query,
                     const std::function<bool(const Graph&)>& visit, const Context& context) {
  const std::optional<Graph> member = first_member(model, query);
  if (!member || !visit(*member)) return;
  bool is_first = true;
  MemberSearch(*member, query.family, query.selection)
      .run([&](const Graph& graph) { return std::exchange(is_first, false) || visit(graph); },
           Meter(INFINITY, context));
}

std::string count_members(const Model& model, const MemberQuery& query, const Context& context) {
  const std::optional<Graph> member = first_member(model, query);
  if (!member) return "0";
  Meter meter(kMostCountingWork, context);
  if (query.family == GraphClass::dag) {
    return DagCounter(meter).of_cpdag(essential_of(*member, query.family)).str();
  }
  return count_by_groups(*member, query.family, query.selection, std::ref(meter)).str();
}

}  // namespace sepset
