#include "sepset/api/data_questions.hpp"

#include "sepset/data/dependent_rows.hpp"
#include "sepset/io/results/fit_report.hpp"
#include "sepset/io/results/table_fit_report.hpp"
#include "sepset/io/results/test_result.hpp"
#include "sepset/stats/common/group_differences.hpp"
#include "sepset/stats/regimes/regime_rows.hpp"

namespace sepset::api {
namespace {

// Loaded data have more columns than the question names.
std::string transform_note(const DataSummary& summary, const NameList& columns) {
  DataSummary part;
  for (const ColumnSummary& column : summary.columns) {
    if (column.transform != Transform::none && std::ranges::count(columns, column.name) > 0)
      part.columns.push_back(column);
  }
  return describe_transform(part);
}

decltype(FitAnswer::fit) fit_by_types(const Dataset& data, const Model& model,
                                      const Context& context) {
  if (has_regimes(data)) {
    fail(
        "a fit takes the rows of one regime; choose one with --where, or check the graph in all "
        "of them with `test --graph`");
  }
  const NodeSet columns = data.names.at(model.graph.names().all(), "column");
  const auto is_categorical = [&](Node v) { return data.is_categorical(v); };
  if (std::ranges::none_of(columns, is_categorical)) return sepset::fit(data, model, context);
  if (std::ranges::all_of(columns, is_categorical)) return fit_categories(data, model, context);
  return fit_mixed(data, model, context);
}

}  // namespace

NameList TestOptions::columns() const {
  NameList names = given;
  names.insert(names.end(), {x, y});
  return names;
}

const OptionTable<TestOptions>& TestOptions::table() {
  static const OptionTable<TestOptions> rows = {
      {{"X", Arity::required, "A column"},
       [](auto& options, auto& value) { options.x = value.text(); }},
      {{"Y", Arity::required, "Another column"},
       [](auto& options, auto& value) { options.y = value.text(); }},
      {{"--given", Arity::list, "The columns to condition on", "COLUMN"},
       [](auto& options, auto& value) { options.given = value.list(); }},
      {test_option(),
       [](auto& options, auto& value) { options.test = kTestKinds.parse(value.text()); }}};
  return rows;
}

std::string TestAnswer::text() const { return describe(test); }
Json TestAnswer::json() const { return test_json(test); }

TestAnswer test(const DataHandle& data, const TestOptions& options, const Context& context) {
  auto [result, loaded] = data.test(options.x, options.y, options.given, options.test, context);
  TestAnswer answer;
  answer.test = std::move(result);
  answer.transformed = transform_note(loaded->summary, options.columns());
  return answer;
}

const OptionTable<TestGraphOptions>& TestGraphOptions::table() {
  const GraphCheckOptions defaults;
  static const OptionTable<TestGraphOptions> rows = {
      {{"--alpha", Arity::optional,
        fmt::format("The chance of rejecting a true graph (default: {})", defaults.alpha), "LEVEL"},
       [](auto& options, auto& value) { options.alpha = value.number(0, 1); }},
      {{"--limit", Arity::optional,
        fmt::format("List the N worst tests of the graph (default: {})", defaults.limit), "N"},
       [](auto& options, auto& value) { options.limit = value.integer(0, INT32_MAX); }},
      {test_option(),
       [](auto& options, auto& value) { options.test = kTestKinds.parse(value.text()); }}};
  return rows;
}

std::string TestGraphAnswer::text() const { return describe(check); }
Json TestGraphAnswer::json() const { return test_json(check); }

TestGraphAnswer test_graph(const DataHandle& data, const GraphHandle& graph,
                           const TestGraphOptions& options, const Context& context) {
  const Model& model = graph.observed_model();
  const NameList& columns = model.graph.names().all();
  const auto loaded = data.read({columns, options.test}, context);
  TestGraphAnswer answer;
  answer.transformed = transform_note(loaded->summary, columns);
  answer.check = check_graph(loaded->dataset, model, options, context);
  return answer;
}

std::string FitAnswer::text() const {
  return std::visit([](const auto& one) { return describe(one); }, fit);
}

Json FitAnswer::json() const {
  return std::visit([](const auto& one) { return fit_json(one); }, fit);
}

FitAnswer fit(const DataHandle& data, const GraphHandle& graph, const NoOptions& /*options*/,
              const Context& context) {
  const Model& model = graph.observed_model();
  const NameList& columns = model.graph.names().all();
  const auto loaded = data.read({.columns = columns}, context);
  FitAnswer answer;
  answer.transformed = transform_note(loaded->summary, columns);
  const Dataset& table = loaded->dataset;
  std::optional<Dataset> joined;
  if (!loaded->summary.roles.groups) {
    joined = without_groups_of_a_node(table, model.graph.names(), context);
  } else if (!data.reading().typing.roles.group && !table.row_facts.is_serial &&
             are_few_alike_groups(table)) {
    // Groups that the user has named may differ in their slopes alone, but files are one table.
    joined = table;
    joined->row_facts.group.clear();
  }
  answer.fit =
      data.naming_source([&] { return fit_by_types(joined ? *joined : table, model, context); });
  NameList& ignored =
      std::visit([](auto& one) -> NameList& { return one.ignored_columns; }, answer.fit);
  for (const LeftOut& column : loaded->summary.left_out) ignored.push_back(column.name);
  std::ranges::sort(ignored);
  return answer;
}

}  // namespace sepset::api
