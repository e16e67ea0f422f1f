// `independences`: the separations of a graph.
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "cli/list_output.hpp"
#include "sepset/equivalence/pairwise.hpp"
#include "sepset/imsets/missing_sets.hpp"
#include "sepset/io/results/statements.hpp"

namespace sepset::cli {
namespace {

int run_independences(const Invocation& call) {
  const bool from_sets = call.has("--from-sets");
  if (from_sets && call.has("--all")) fail("give either --all or --from-sets");
  Model model = GraphInput(call).observed_model();
  model = from_sets ? with_heads(std::move(model)) : maximal(std::move(model));
  const Names& names = model.graph.names();
  const bool json = call.wants_json();
  write_list(call, {{"reading", model.reading}}, "statements", [&](const Sink& add) {
    const auto write = [&](Statement statement) {
      if (statement.x > statement.y) std::swap(statement.x, statement.y);
      add(json ? statement_json(names, statement).dump()
               : format_statement(names, statement) + "\n");
      return false;
    };
    if (call.has("--all")) {
      for_each_elementary(model.graph, write);
    } else if (from_sets) {
      std::ranges::for_each(independences_from_sets(model.graph), write);
    } else {
      PairwiseStatements(model.graph, model.family).any(write);
    }
  });
  if (!json) call.tell(fmt::format("read as: {}\n", model.reading));
  return kYes;
}

}  // namespace

Command independences_command() {
  const Parameters own = {
      {"--all", Arity::flag,
       fmt::format("Every separation of two nodes by a set (up to {} nodes)",
                   kMostElementaryNodes)},
      {"--from-sets", Arity::flag,
       fmt::format("Those read from the largest sets that are not parametrizing (up to {} nodes)",
                   kMostMissingSetNodes)}};
  return {"independences", "List one separation for each pair of nodes that has any",
          graph_parameter() + own + question_parameters(), run_independences,
          "`A _||_ B | C, D` says that A is independent of B given C and D. The given sets are "
          "separators, not adjustment sets."};
}

}  // namespace sepset::cli
