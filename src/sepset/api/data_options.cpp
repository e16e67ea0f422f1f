// The table of the options that say how to read data.
#include "sepset/api/data_handle.hpp"

namespace sepset::api {
namespace {

// The named columns get the type, or all if none is named.
void request_type(ColumnType type, const Value& value, std::vector<std::string>& named,
                  TypingOptions& typing) {
  named = value.list();
  if (!named.empty()) return;
  if (typing.all != ColumnType::automatic)
    fail("--categorical and --numeric both take all columns; name the columns of one");
  typing.all = type;
}

}  // namespace

Option test_option() {
  return {"--test", Arity::optional, kTestKinds.choices() + " (default: by the columns)", "TEST",
          words_of(kTestKinds)};
}

const OptionTable<DataReading>& DataReading::table() {
  static const OptionTable<DataReading> rows = {
      {{"--columns", Arity::selection, "Use only these columns", "COLUMN"},
       [](auto& options, auto& value) { options.typing.selection.columns = value.list(); }},
      {{"--exclude", Arity::list, "Leave these columns out", "COLUMN"},
       [](auto& options, auto& value) {
         options.typing.selection.exclude = value.nonempty_list();
       }},
      {{"--where", Arity::list, "Keep the rows with COLUMN=VALUE or COLUMN!=VALUE", "CONDITION"},
       [](auto& options, auto& value) {
         for (const std::string& condition : value.nonempty_list())
           options.typing.selection.where.push_back(parse_row_filter(condition));
       }},
      {{"--categorical", Arity::list_or_all,
        "Take these columns as categories; all, if none is named", "COLUMN"},
       [](auto& options, auto& value) {
         request_type(ColumnType::categorical, value, options.typing.categorical, options.typing);
       }},
      {{"--numeric", Arity::list_or_all, "Take these columns as numbers; all, if none is named",
        "COLUMN"},
       [](auto& options, auto& value) {
         request_type(ColumnType::numeric, value, options.typing.numeric, options.typing);
       }},
      {{"--ordinal", Arity::list,
        "Take these columns as ordered categories; COLUMN=low,mid,high also gives the order",
        "COLUMN"},
       [](auto& options, auto& value) { options.typing.ordinal = value.nonempty_list(); }},
      {{"--transform", Arity::optional,
        kTransforms.choices() + " (default: none; learning chooses values or ranks by itself)",
        "NAME", words_of(kTransforms)},
       [](auto& options, auto& value) {
         options.typing.transform = kTransforms.parse(value.text());
       }},
      {{"--merge-case", Arity::flag, "Join levels that differ only in letter case"},
       [](auto& options, auto&) { options.typing.merge_case = true; }},
      {{"--missing", Arity::list,
        "More words or numbers that mark a missing value; COLUMN=VALUE for one column", "WORD"},
       [](auto& options, auto& value) { options.typing.missing.words = value.nonempty_list(); }},
      {{"--no-default-missing", Arity::flag, "Keep NA, NaN, #N/A, ? and * as ordinary categories"},
       [](auto& options, auto&) { options.typing.missing.defaults = false; }},
      {{"--time", Arity::optional, "The numbers or dates that order the rows", "COLUMN"},
       [](auto& options, auto& value) { options.typing.roles.time = value.text(); }},
      {{"--lags", Arity::optional, "Add the K earlier values of each X as the nodes X:1 to X:K",
        "K"},
       [](auto& options, auto& value) { options.typing.roles.lags = value.integer(0, kMostLags); }},
      {{"--group", Arity::optional,
        "Rows with one value belong together: a subject, a site, a batch", "COLUMN"},
       [](auto& options, auto& value) { options.typing.roles.group = value.text(); }},
      {{"--weights", Arity::optional, "Sampling weights", "COLUMN"},
       [](auto& options, auto& value) { options.typing.roles.weights = value.text(); }},
      {{"--frequency", Arity::optional, "Each row stands for that many", "COLUMN"},
       [](auto& options, auto& value) { options.typing.roles.frequency = value.text(); }},
      {{"--regime", Arity::list,
        "The experiment that a row comes from; of several columns, their combination", "COLUMN"},
       [](auto& options, auto& value) { options.typing.roles.regime = value.nonempty_list(); }},
      {{"--target", Arity::list, "What a regime acted on; LEVEL=A,B for several nodes",
        "LEVEL=NODE"},
       [](auto& options, auto& value) { options.typing.roles.targets = value.nonempty_list(); }},
      {{"--rows",
        Arity::optional,
        "independent: take the rows as independent, whatever they look like",
        "HOW",
        {"independent"}},
       [](auto& options, auto& value) {
         if (lowercase(value.text()) != "independent")
           fail("--rows takes only the word independent, not '{}'", value.text());
         options.typing.independent_rows = true;
       }},
      {{"--sample-size", Arity::optional,
        "The table is a covariance or correlation matrix, computed from N rows", "N"},
       [](auto& options, auto& value) { options.sample_size = value.integer(2, INT64_MAX); }},
      {{"--delimiter", Arity::optional,
        "comma, tab, semicolon, space or a character (default: detected)", "NAME"},
       [](auto& options, auto& value) {
         options.format.delimiter = parse_delimiter(value.text());
       }},
      {{"--decimal", Arity::optional, "The decimal mark: point or comma (default: detected)",
        "MARK", words_of(kDecimals)},
       [](auto& options, auto& value) {
         const std::string& word = value.text();
         options.format.decimal =
             kDecimals.parse(word == "." ? "point" : (word == "," ? "comma" : word));
       }},
      {{"--header", Arity::optional, "The line with the names of the columns (default: detected)",
        "LINE"},
       [](auto& options, auto& value) {
         options.format.header_line = value.integer(1, INT32_MAX);
       }},
      {{"--encoding",
        Arity::optional,
        "The file's encoding, such as windows-1252 (default: UTF-8)",
        "NAME",
        {"windows-1252", "utf-16"}},
       [](auto& options, auto& value) { options.encoding = value.text(); }},
  };
  return rows;
}

}  // namespace sepset::api
