#include "cli/data_input.hpp"

#include <algorithm>

namespace sepset::cli {

Parameters data_parameters(Arity data) {
  return {
      {"DATA", data, "A delimited table with a header, or a covariance file (*.cov.txt)"},
      {"--columns", Arity::list, "Use only these columns", "COLUMN"},
      {"--exclude", Arity::list, "Leave these columns out", "COLUMN"},
      {"--where", Arity::list, "Keep the rows with COLUMN=VALUE or COLUMN!=VALUE", "CONDITION"},
      {"--categorical", Arity::list, "Take these columns as categories; all, if none is named",
       "COLUMN"},
      {"--numeric", Arity::list, "Take these columns as numbers; all, if none is named", "COLUMN"},
      {"--transform", Arity::optional,
       kTransforms.choices() +
           " (default: ranks for strongly skewed numbers, except in a fit or with --test fisher-z)",
       "NAME"},
      {"--merge-case", Arity::flag, "Join levels that differ only in letter case"},
      {"--missing", Arity::list, "More words or numbers that mark a missing value", "WORD"},
      {"--no-default-missing", Arity::flag, "Keep NA, NaN, #N/A, ? and * as ordinary categories"},
      {"--delimiter", Arity::optional,
       "comma, tab, semicolon, space or a character (default: detected)", "NAME"},
      {"--decimal", Arity::optional, "The decimal mark: point or comma (default: detected)",
       "MARK"},
      {"--header", Arity::optional, "The line with the names of the columns (default: detected)",
       "LINE"},
      {"--encoding", Arity::optional, "The file's encoding, such as windows-1252 (default: UTF-8)",
       "NAME"},
  };
}

std::vector<std::string> data_option_names() {
  std::vector<std::string> names;
  for (const Parameter& parameter : data_parameters()) {
    if (parameter.name.starts_with("--")) names.push_back(parameter.name);
  }
  return names;
}

DataOptions data_options(const Invocation& call) {
  DataOptions options;
  options.encoding = call.text("--encoding").value_or("");
  if (const auto word = call.text("--delimiter")) options.format.delimiter = parse_delimiter(*word);
  if (const auto word = call.text("--decimal")) {
    options.format.decimal = kDecimals.parse(*word == "."   ? "point"
                                             : *word == "," ? "comma"
                                                            : *word);
  }
  options.format.header_line = call.integer("--header", 1, INT32_MAX);

  TypingOptions& typing = options.typing;
  typing.categorical = call.list("--categorical");
  typing.numeric = call.list("--numeric");
  if (call.has("--categorical") && typing.categorical.empty()) typing.all = ColumnType::categorical;
  if (call.has("--numeric") && typing.numeric.empty()) {
    if (typing.all == ColumnType::categorical) {
      fail("--categorical and --numeric both take all columns; name the columns of one");
    }
    typing.all = ColumnType::numeric;
  }
  typing.missing = {!call.has("--no-default-missing"), call.list("--missing")};
  typing.merge_case = call.has("--merge-case");
  if (const auto word = call.text("--transform")) typing.transform = kTransforms.parse(*word);
  for (const char* name : {"--columns", "--exclude", "--where", "--missing"}) {
    if (call.has(name) && call.list(name).empty()) fail("{} needs at least one value", name);
  }
  typing.selection.columns = call.list("--columns");
  typing.selection.exclude = call.list("--exclude");
  for (const std::string& condition : call.list("--where")) {
    typing.selection.where.push_back(parse_row_filter(condition));
  }
  return options;
}

LoadedData load_data(const Invocation& call, const DataOptions& options) {
  const auto& in_memory = call.host().data;
  if (in_memory) call.unused({"--delimiter", "--decimal", "--header"}, "on data in memory");
  LoadedData loaded =
      in_memory ? naming_file(call["DATA"], [&] { return in_memory(options, call.context()); })
                : read_data(call["DATA"], options, call.context());
  if (loaded.summary.covariance) {
    call.unused({"--numeric", "--merge-case", "--missing", "--no-default-missing", "--delimiter",
                 "--decimal", "--header"},
                "on a covariance file");
  } else if (std::ranges::all_of(loaded.summary.columns, &ColumnSummary::categorical)) {
    call.unused({"--transform"}, "without columns of numbers");
  }
  return loaded;
}

}  // namespace sepset::cli
