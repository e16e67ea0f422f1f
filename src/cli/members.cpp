// `members`: the graphs of a family that have a graph's separations.
#include "sepset/equivalence/members.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "cli/list_output.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/graph_text.hpp"

namespace sepset::cli {
namespace {

using Json = nlohmann::ordered_json;

bool write_count(const Invocation& call, const Model& model, const MemberQuery& query,
                 const Json& head) {
  call.unused({"--limit"}, "with --count");
  const std::string count = count_members(model, query, call.context());
  // The count may be past the range of any number type, so its digits go into the JSON as they are.
  std::string json = head.dump();
  json.insert(json.size() - 1, ",\"count\":" + count);
  call.write(call.text_output(), (call.wants_json() ? json : count) + "\n");
  return count != "0";
}

bool write_members(const Invocation& call, const Model& model, const MemberQuery& query,
                   const Json& head) {
  std::int64_t wanted = call.integer("--limit", 1, INT64_MAX).value_or(INT64_MAX);
  const bool json = call.wants_json();
  if (!json && call.has("--output")) {  // a "no" must not empty an existing file
    bool any = false;
    for_each_member(
        model, query, [&](const Graph&) { return !(any = true); }, call.context());
    if (!any) return false;
  }
  return write_list(call, head, "members", [&](const Sink& add) {
           const auto visit = [&](const Graph& graph) {
             const Diagram member{graph, member_kind(query.family)};
             add(json ? graph_json(member).dump() : format_graph_text(member));
             return --wanted > 0;
           };
           for_each_member(model, query, visit, call.context());
         }) > 0;
}

int run_members(const Invocation& call) {
  const GraphInput input(call);
  const Model model = input.observed_model();
  if (input.diagram().has_assumptions()) {
    call.context().warn(
        "members have the graph's independences, but need not have its assumed marks");
  }
  const MemberQuery query{class_option(call).value_or(default_class(model)),
                          call.has("--selection")};
  if (query.family != GraphClass::mag) call.unused({"--selection"}, "outside the class mag");
  const Json head = {{"class", kGraphClasses(query.family)}, {"reading", model.reading}};
  const bool any = (call.has("--count") ? write_count : write_members)(call, model, query, head);
  if (call.wants_json()) return any ? kYes : kNo;
  if (!any) {
    const bool hint =
        query.family == GraphClass::mag && !query.selection && one_member(model, query.family);
    const std::string no = fmt::format("no: no graph of class {} has these separations{}\n",
                                       kGraphClasses(query.family),
                                       hint ? " without -- edges; --selection allows them" : "");
    call.has("--count") ? call.tell(no) : call.write("-", no);
  }
  call.tell(fmt::format("read as: {}\n", model.reading));
  return any ? kYes : kNo;
}

}  // namespace

Command members_command() {
  const Parameters own = {
      {"--class", Arity::optional, "mamp, amp, mvr, dag or mag (default: the graph's own)",
       "CLASS"},
      {"--limit", Arity::optional, "Stop after so many; the first takes polynomial time", "N"},
      {"--count", Arity::flag, "Print only their number"},
      {"--selection", Arity::flag, "For mag, also those with -- edges"}};
  return {"members", "List or count the graphs of a class that have the same separations",
          graph_parameter() + own + question_parameters(), run_members};
}

}  // namespace sepset::cli
