#include "sepset/api/members.hpp"

#include "sepset/equivalence/members.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"

namespace sepset::api {
namespace {

MemberQuery member_query(const GraphHandle& graph, const MembersOptions& options,
                         const Context& context) {
  const GraphClass family =
      options.graph_class ? *options.graph_class : default_class(graph.observed_model());
  if (graph.diagram().has_assumptions())
    context.warn("members have the graph's independences, but need not have its assumed marks");
  if (options.selection && family != GraphClass::mag)
    context.warn("--selection has no effect outside the class mag");
  return {family, options.selection};
}

// Under these headers, a graph without `<->` is read as a DAG, or not at all.
bool asks_for_dags(const GraphHandle& graph, const MembersOptions& options) {
  const std::optional<Kind> kind = graph.diagram().kind;
  return (kind == Kind::pdag || kind == Kind::dag) &&
         options.graph_class.value_or(GraphClass::dag) == GraphClass::dag &&
         graph.latent().empty() && graph.selected().empty();
}

}  // namespace

const OptionTable<MembersOptions>& MembersOptions::table() {
  static const OptionTable<MembersOptions> rows = {
      {{"--class", Arity::optional, "mamp, amp, mvr, dag or mag (default: the graph's own)",
        "CLASS"},
       [](auto& options, auto& value) { options.graph_class = kGraphClasses.parse(value.text()); }},
      {{"--limit", Arity::optional, "Stop after so many; the first takes polynomial time", "N"},
       [](auto& options, auto& value) { options.limit = value.integer(1, INT64_MAX); }},
      {{"--sample", Arity::optional, "Draw so many at random, each with the same chance", "N"},
       [](auto& options, auto& value) { options.sample = value.integer(1, INT64_MAX); }},
      {{"--selection", Arity::flag, "For mag, also those with -- edges"},
       [](auto& options, auto&) { options.selection = true; }}};
  return rows;
}

List<GraphHandle> members(const GraphHandle& graph, const MembersOptions& options,
                          const Context& context) {
  const MemberQuery query = member_query(graph, options, context);
  const Model& model = graph.observed_model();
  const std::size_t limit =
      std::min(options.limit.value_or(SIZE_MAX), options.sample.value_or(SIZE_MAX));
  const auto for_each = [graph, query, limit, draws = options.sample.has_value(),
                         seed = context.seed](const List<GraphHandle>::Visit& visit,
                                              const Context& run) {
    std::size_t count = 0;
    const auto visit_member = [&](const Graph& member) {
      visit(GraphHandle(Diagram{member, member_kind(query.family)}));
      return ++count < limit;
    };
    if (limit == 0) return;
    if (draws) {
      draw_members(graph.observed_model(), query, Random(seed), visit_member, run);
    } else {
      for_each_member(graph.observed_model(), query, visit_member, run);
    }
  };
  return {for_each,
          model.graph.names(),
          model.reading,
          {{"class", kGraphClasses(query.family)}, {"reading", model.reading}},
          "members",
          [](const Names&, const GraphHandle& item) { return format_graph_text(item.diagram()); },
          [](const Names&, const GraphHandle& item) { return graph_json(item.diagram()); }};
}

bool has_member(const GraphHandle& graph, MembersOptions options) {
  options.limit = 1;
  options.sample.reset();
  bool any = false;
  members(graph, options).for_each([&](const GraphHandle&) { any = true; }, {});
  return any;
}

std::string describe_no_member(const GraphHandle& graph, const MembersOptions& options) {
  const auto [family, selection] = member_query(graph, options, {});
  const bool hint =
      family == GraphClass::mag && !selection && one_member(graph.observed_model(), family);
  return fmt::format("no: no graph of class {} has these separations{}\n", kGraphClasses(family),
                     hint ? " without -- edges; --selection allows them" : "");
}

std::string MembersCount::json_line() const {
  const std::string& reading = graph.observed_model().reading;
  std::string json = Json{{"class", kGraphClasses(graph_class)}, {"reading", reading}}.dump();
  return json.insert(json.size() - 1, ",\"count\":" + digits) + "\n";
}

bool is_quick_to_count(const GraphHandle& graph, const MembersOptions& options) {
  constexpr std::size_t kMostSize = 5000;
  return graph.size() <= kMostSize && asks_for_dags(graph, options) &&
         !graph.graph().has_edge_type(kBidirected);
}

MembersCount count_members(const GraphHandle& graph, const MembersOptions& options,
                           const Context& context) {
  // Reading a CPDAG as one of its DAGs would take longer than to count them.
  std::optional<std::string> digits;
  if (graph.diagram().kind == Kind::pdag && asks_for_dags(graph, options))
    digits = count_if_cpdag(graph.graph());
  MembersOptions settled = options;
  if (digits) settled.graph_class = GraphClass::dag;
  const MemberQuery query = member_query(graph, settled, context);
  if (options.limit) context.warn("--limit has no effect with --count");
  if (options.sample) context.warn("--sample has no effect with --count");
  if (!digits) digits = sepset::count_members(graph.observed_model(), query, context);
  return {std::move(*digits), query.family, graph};
}

}  // namespace sepset::api
