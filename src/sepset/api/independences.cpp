#include "sepset/api/independences.hpp"

#include "sepset/equivalence/pairwise.hpp"
#include "sepset/imsets/missing_sets.hpp"
#include "sepset/io/results/statements.hpp"

namespace sepset::api {

const OptionTable<IndependencesOptions>& IndependencesOptions::table() {
  static const OptionTable<IndependencesOptions> rows = {
      {{"--all", Arity::flag,
        fmt::format("Every separation of two nodes by a set (up to {} nodes)",
                    kMostElementaryNodes)},
       [](auto& options, auto&) { options.all = true; }},
      {{"--from-sets", Arity::flag,
        fmt::format("Those read from the largest sets that are not parametrizing (up to {} nodes)",
                    kMostMissingSetNodes)},
       [](auto& options, auto&) { options.from_sets = true; }}};
  return rows;
}

List<Statement> independences(const GraphHandle& graph, const IndependencesOptions& options,
                              const Context& /*context*/) {
  if (options.all && options.from_sets) fail("give either --all or --from-sets");
  const Model& observed = graph.observed_model();
  const auto model =
      std::make_shared<const Model>(options.from_sets ? with_heads(observed) : maximal(observed));
  const auto for_each = [model, options](const List<Statement>::Visit& visit, const Context&) {
    const auto visit_sorted = [&](Statement statement) {
      if (statement.x > statement.y) std::swap(statement.x, statement.y);
      visit(statement);
      return false;
    };
    if (options.all) {
      for_each_elementary(model->graph, visit_sorted);
    } else if (options.from_sets) {
      std::ranges::for_each(independences_from_sets(model->graph), visit_sorted);
    } else {
      PairwiseStatements(model->graph, model->family).any(visit_sorted);
    }
  };
  return {for_each,
          model->graph.names(),
          model->reading,
          {{"reading", model->reading}},
          "statements",
          [](const Names& names, const Statement& item) {
            return format_statement(names, item) + "\n";
          },
          statement_json};
}

}  // namespace sepset::api
