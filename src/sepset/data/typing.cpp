#include "sepset/data/typing.hpp"

#include <algorithm>
#include <cmath>

#include "sepset/data/column_type.hpp"
#include "sepset/data/dependent_rows.hpp"
#include "sepset/data/lags.hpp"
#include "sepset/data/repeated_rows.hpp"
#include "sepset/data/roles.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/data/screening.hpp"
#include "sepset/data/transform.hpp"

namespace sepset {
namespace {

// By position in `names`.
std::vector<ColumnRequest> requests(const Names& names, const std::vector<std::string>& header,
                                    const TypingOptions& options) {
  std::vector<ColumnRequest> all(names.size(), {options.all});
  if (options.all != ColumnType::automatic) {
    for (const Node v : names.at(columns_behind(options.selection.needed, names), "column"))
      all[v].insist = true;
  }
  const NodeSet categorical = names.matching(options.categorical, "column");
  for (const Node v : categorical) all[v] = {ColumnType::categorical, true, true};
  for (const Node v : names.matching(options.numeric, "column")) {
    if (contains(categorical, v)) {
      fail("column '{}' is named by both --categorical and --numeric; choose one", names[v]);
    }
    all[v] = {ColumnType::numeric, true, true};
  }
  for (const std::string& word : options.ordinal) {
    ColumnWord ordinal{word, ""};
    if (!names.find(word)) {
      const std::size_t sign = std::min(word.find('='), word.size());
      ordinal = split_column_word(word, header)
                    .value_or(ColumnWord{word.substr(0, sign),
                                         word.substr(std::min(sign + 1, word.size()))});
    }
    for (const Node v : names.matching({ordinal.column}, "column")) {
      ColumnRequest& request = all[v];
      if (request.named && (!request.ordered || request.order != ordinal.value)) {
        fail(
            "column '{}' is named by --ordinal, and again by --ordinal, --categorical or "
            "--numeric; "
            "choose one",
            names[v]);
      }
      request = {ColumnType::categorical, true, true, true, ordinal.value};
    }
  }
  return all;
}

// Moves the columns that are variables into the dataset, and notes the others.
void assemble(std::vector<TypedColumn> typed, LoadedData& loaded, Findings& findings) {
  auto& [data, summary] = loaded;
  std::vector<std::string> names;
  for (const TypedColumn& column : typed) {
    for (const auto& [finding, example] : column.doubts) findings.add(finding, example);
    if (column.omitted) {
      summary.left_out.push_back({column.name, *column.omitted});
    } else {
      names.push_back(column.name);
    }
  }
  if (names.empty()) fail("no column is left: {}", join(findings.warnings(), "; "));
  data.names = Names(names);
  data.columns.resize(names.size());
  for (TypedColumn& each : typed) {
    if (each.omitted) continue;
    Column& column = each.column;
    summary.columns.push_back({.name = each.name,
                               .categorical = column.is_categorical(),
                               .reason = each.reason,
                               .levels = column.levels.size(),
                               .kind = column.kind});
    data.file_order.push_back(data.names.at(each.name));
    data.columns[data.file_order.back()] = std::move(column);
  }
}

void count_once(LoadedData& loaded, Findings& findings) {
  const std::size_t rows = loaded.dataset.rows;
  const std::size_t copies = loaded.summary.repeated_rows = remove_copied_rows(loaded.dataset);
  if (copies > 0)
    findings.add(Finding::repeated_rows, fmt::format("{} of {} rows are left out", copies, rows));
}

void count_cells(const Dataset& data, DataSummary& summary) {
  summary.rows = data.rows;
  for (std::size_t i = 0; i < summary.columns.size(); ++i) {
    summary.columns[i].missing = data.columns[data.file_order[i]].missing;
    summary.missing += summary.columns[i].missing;
  }
}

void leave_out_identifier(Node v, LoadedData& loaded) {
  auto& [data, summary] = loaded;
  const auto column = std::ranges::find(summary.columns, data.names[v], &ColumnSummary::name);
  summary.missing -= column->missing;
  summary.left_out.push_back({column->name, Omission::identifiers});
  summary.columns.erase(column);
  data = select_variables(data, without(all_nodes(data.size()), v));
}

Column constant_of_other_type(const Column& column) {
  Column other{
      column.is_categorical() ? ColumnKind::number : ColumnKind::label, {}, {}, {}, column.missing};
  for (const Level code : column.codes)
    other.values.push_back(code < column.levels.size() ? 0 : NAN);
  if (column.missing < column.values.size()) other.levels = {"constant"};
  for (const double value : column.values) {
    other.codes.push_back(std::isnan(value) ? static_cast<Level>(other.levels.size()) : 0);
  }
  return other;
}

// A constant column says nothing, so it must not make a table mixed and change its test and score.
void conform_constants(Dataset& data) {
  NodeSet constants;
  bool numbers = false;
  bool categories = false;
  for (Node v = 0; v < data.size(); ++v) {
    if (is_constant(data, v)) {
      constants.push_back(v);
    } else {
      (data.is_categorical(v) ? categories : numbers) = true;
    }
  }
  if (numbers == categories) return;
  for (const Node v : constants) {
    if (data.is_categorical(v) != categories)
      data.columns[v] = constant_of_other_type(data.columns[v]);
  }
}

}  // namespace

LoadedData make_dataset(Table table, const TypingOptions& options, const Context& context) {
  require_variables_within_limit(table.columns.size());
  if (table.columns.empty() || table.rows == 0) fail("the table has no rows of data");
  std::vector<std::string> header;
  for (const TableColumn& column : table.columns) header.push_back(column.name);
  const Names names(header);
  require_needed_lags(options.selection.needed, names, options.roles.lags);
  const std::vector<ColumnRequest> asked = requests(names, header, options);

  LoadedData loaded;
  DataSummary& summary = loaded.summary;
  Findings findings;
  const std::size_t all_rows = table.rows;
  const RoleOptions& roles = options.roles;
  const NodeSet variables =
      without_roles(choose_columns(names, options.selection), names, roles, options.selection);
  NodeSet chosen = all_nodes(names.size());
  std::erase_if(chosen, [&](Node v) { return !contains(variables, v) && !roles.has(names[v]); });
  summary.left_out = columns_not_chosen(header, names, chosen);
  const ColumnMarkers markers(options.missing, header);
  for (const std::string& word : markers.idle(table, names, chosen))
    findings.add(Finding::idle_marker, word);
  const std::vector<std::uint32_t> selected =
      select(table, names, chosen, options.selection.where, markers, findings);
  summary.filtered_rows = all_rows - table.rows;
  summary.notes = std::move(table.notes);
  loaded.dataset.row_facts =
      apply_roles(table, {table.rows, selected, markers, options.merge_case, table.parts}, roles,
                  names, asked, summary.roles);
  loaded.dataset.rows = table.rows;
  const TableFacts facts{table.rows, loaded.dataset.row_facts.source, markers, options.merge_case,
                         table.parts};

  std::vector<TypedColumn> all_typed(table.columns.size());
  context.parallel_for(all_typed.size(), [&](std::size_t i, int) {
    const ColumnRequest& request = asked[names.at(table.columns[i].name)];
    TypedColumn typed = type_column(std::move(table.columns[i]), request, facts);
    if (typed.omitted && !options.selection.needed.empty()) {
      fail("column '{}' holds {}; to use it, name it after {}--categorical", typed.name,
           kOmissions(*typed.omitted), typed.omitted == Omission::dates ? "--numeric or " : "");
    }
    typed.column.is_declared = request.type == ColumnType::numeric;
    all_typed[i] = std::move(typed);
  });
  assemble(std::move(all_typed), loaded, findings);
  // Rows that were counted, or that each have their own time, are no faulty copies.
  if (!options.independent_rows && !roles.frequency && !roles.time && roles.lags == 0)
    count_once(loaded, findings);
  settle_roles(loaded.dataset, summary.roles);
  count_cells(loaded.dataset, summary);

  const std::vector<Moments> moments = column_moments(loaded.dataset, context);
  screen(loaded.dataset, moments, findings, context);
  if (!options.independent_rows && !roles.frequency) {
    const std::optional<Node> subjects = find_dependent_rows(loaded.dataset, findings, context);
    if (subjects && options.selection.needed.empty() &&
        !asked[names.at(loaded.dataset.names[*subjects])].named)
      leave_out_identifier(*subjects, loaded);
  }
  if (options.transform) transform(loaded, *options.transform, context);
  add_lags(loaded);
  conform_constants(loaded.dataset);
  summary.warnings = findings.warnings();
  for (const std::string& warning : summary.warnings) context.warn(warning);
  return loaded;
}

}  // namespace sepset
