// The commands whose answer is a list.
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/list_output.hpp"
#include "sepset/api/independences.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/parametrizing.hpp"

namespace sepset::cli {
namespace {

template <class Options>
Parameters list_parameters() {
  return joined({graph_parameter(), options_of<Options>(), question_parameters()});
}

template <class Options, auto Operation>
int run_list(const Invocation& call) {
  const auto options = call.read<Options>();
  const auto list = Operation(graph_input(call), options, call.context());
  write_list(call, list);
  if (!call.wants_json()) tell(api::read_as(list.reading));
  return kYes;
}

bool write_count(const Invocation& call, const api::GraphHandle& graph,
                 const api::MembersOptions& options) {
  api::require_text_file(call.output());
  const api::MembersCount count = api::count_members(graph, options, call.context());
  clear_progress();
  write_file(call.output(), call.wants_json() ? count.json_line() : count.digits + "\n");
  return count.digits != "0";
}

bool write_members(const Invocation& call, const api::GraphHandle& graph,
                   const api::MembersOptions& options) {
  const auto list = api::members(graph, options, call.context());
  // A "no" must not empty an existing file.
  if (!call.wants_json() && call.has("--output") && !api::has_member(graph, options)) return false;
  return write_list(call, list) > 0;
}

int run_members(const Invocation& call) {
  const auto options = call.read<api::MembersOptions>();
  const api::GraphHandle graph = graph_input(call);
  const bool counts = call.has("--count");
  const bool any = (counts ? write_count : write_members)(call, graph, options);
  if (call.wants_json()) return any ? kYes : kNo;
  if (!any) {
    const std::string no = api::describe_no_member(graph, options);
    counts ? tell(no) : write_file("-", no);
  }
  tell(api::read_as(graph.observed_model().reading));
  return any ? kYes : kNo;
}

}  // namespace

Command independences_command() {
  return {"independences", "List one separation for each pair of nodes that has any",
          list_parameters<api::IndependencesOptions>,
          run_list<api::IndependencesOptions, api::independences>,
          "`A _||_ B | C, D` says that A is independent of B given C and D. The given sets are "
          "separators, not adjustment sets."};
}

Command members_command() {
  return {"members", "List, draw or count the graphs of a class that have the same separations",
          [] {
            return joined({graph_parameter(),
                           options_of<api::MembersOptions, api::SeedOption>(),
                           {{"--count", Arity::flag, "Print only their number"}},
                           question_parameters()});
          },
          run_members};
}

Command heads_command() {
  return {"heads", "List the heads of a graph, each with its tail",
          list_parameters<api::HeadsOptions>, run_list<api::HeadsOptions, api::heads>,
          "A district can have exponentially many heads. They are written as they are found."};
}

Command sets_command() {
  return {"sets", "List the parametrizing sets of a graph", list_parameters<api::SetsOptions>,
          run_list<api::SetsOptions, api::sets>,
          "Two MAGs are equivalent exactly when these sets agree; those of --max-size 3 or of "
          "--reduced are enough. There can be exponentially many. They are written as they are "
          "found."};
}

}  // namespace sepset::cli
