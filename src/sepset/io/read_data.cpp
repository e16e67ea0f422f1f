#include "sepset/io/read_data.hpp"

#include <algorithm>

#include "sepset/data/count_table.hpp"
#include "sepset/data/findings.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/io/tables/covariance.hpp"
#include "sepset/io/tables/matrix_table.hpp"
#include "sepset/io/tables/stacked_tables.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

bool is_covariance_text(const Text& text, const DataOptions& options) {
  return !options.format.header_line && looks_like_covariance(text);
}

Table parse_rows(const Text& text, const DataOptions& options, const Context& context) {
  const TypingOptions& typing = options.typing;
  DelimitedOptions format = options.format;
  format.keeps_spelling = [&](const std::string& column) {
    return typing.all == ColumnType::categorical || typing.roles.group == column ||
           std::ranges::any_of(typing.categorical, [&](const std::string& word) {
             return matches_pattern(word, column);
           });
  };
  format.has_role = [&](const std::string& column) { return typing.roles.has(column); };
  return parse_delimited(text, format, typing.missing, typing.selection, context);
}

LoadedData load_either(std::string bytes, bool named_covariance, const DataOptions& options,
                       const Context& context) {
  Table table;
  {  // The text is freed before the table is typed.
    const Text text(std::move(bytes), options.encoding);
    if (named_covariance || is_covariance_text(text, options)) {
      const GivenCovariance given = parse_covariance(text, context);
      if (options.sample_size.value_or(given.rows) != given.rows)
        fail("the file gives its own sample size, {}; drop --sample-size", given.rows);
      return load_covariance(given, options.typing, context);
    }
    table = parse_rows(text, options, context);
  }
  return load_table(std::move(table), options, context);
}

// Returns load(context), with all of its warnings in the summary, also those of the reader.
template <class Load>
LoadedData keeping_warnings(const Context& context, Load&& load) {
  std::vector<std::string> warnings;
  Context recording = context;
  recording.on_warning = [&](const std::string& message) {
    warnings.push_back(message);
    context.warn(message);
  };
  LoadedData loaded = load(recording);
  loaded.summary.warnings = std::move(warnings);
  return loaded;
}

LoadedData load(std::string bytes, bool named_covariance, const DataOptions& options,
                const Context& context) {
  return keeping_warnings(context, [&](const Context& recording) {
    return load_either(std::move(bytes), named_covariance, options, recording);
  });
}

// Arrow keeps the index of a pandas frame under such names.
void drop_frame_index(Table& table) {
  const auto is_index = [](const TableColumn& column) {
    return column.name.starts_with("__index_level_") && column.name.ends_with("__");
  };
  if (std::erase_if(table.columns, is_index) > 0) table.notes.emplace_back("row names left out");
}

LoadedData load_counts(Table table, const std::string& counts, TypingOptions typing,
                       const Context& context) {
  typing.roles.frequency = counts;
  return keeping_warnings(context, [&](const Context& recording) {
    recording.warn(fmt::format(
        "this is taken as a table of counts, in which column '{}' says how often each row "
        "occurred; name it with --frequency to confirm that, or with --numeric if it is a variable",
        counts));
    return make_dataset(std::move(table), typing, recording);
  });
}

}  // namespace

LoadedData load_table(Table table, const DataOptions& options, const Context& context) {
  drop_frame_index(table);
  if (options.sample_size)
    return load_covariance(matrix_of(table, *options.sample_size), options.typing, context);
  require_rows_of_data(table);
  if (const std::optional<std::string> counts = find_counts(table, options.typing))
    return load_counts(std::move(table), *counts, options.typing, context);
  return make_dataset(std::move(table), options.typing, context);
}

Table stack_groups(std::vector<Table> tables, const std::vector<std::string>& names,
                   const DataOptions& options) {
  if (options.sample_size) fail("--sample-size is for one matrix, not for several tables");
  for (std::size_t i = 0; i < tables.size(); ++i) {
    drop_frame_index(tables[i]);
    naming_file(names[i], [&] { require_rows_of_data(tables[i]); });
  }
  return stack_tables(std::move(tables), names, options.typing.missing);
}

LoadedData read_groups(const std::vector<std::string>& paths,
                       const std::function<std::string(std::size_t)>& bytes_of,
                       const DataOptions& options, const Context& context) {
  return keeping_warnings(context, [&](const Context& recording) {
    std::vector<Table> tables;
    for (const std::string& path : paths) {
      if (std::ranges::count(paths, path) > 1) fail("the file '{}' is named twice", path);
      std::string bytes = bytes_of(tables.size());
      Context own = recording;
      own.on_warning = [&](const std::string& message) { recording.warn(path + ": " + message); };
      tables.push_back(naming_file(path, [&] {
        const Text text(std::move(bytes), options.encoding);
        if (has_extension(path, ".cov.txt") || is_covariance_text(text, options))
          fail("a covariance matrix has no rows, so it cannot be one of several files");
        return parse_rows(text, options, own);
      }));
    }
    return load_table(stack_groups(std::move(tables), paths, options), options, recording);
  });
}

LoadedData load_covariance(const GivenCovariance& given, const TypingOptions& options,
                           const Context& context) {
  LoadedData loaded = make_dataset(given);
  if (options.all == ColumnType::categorical || !options.categorical.empty() ||
      !options.ordinal.empty()) {
    fail("a covariance matrix has no categories; use a test of numbers, such as fisher-z");
  }
  if (!options.selection.where.empty() ||
      options.transform.value_or(Transform::none) != Transform::none) {
    fail("a covariance matrix has no rows to filter or transform; drop --where and --transform");
  }
  if (options.roles.any()) {
    fail(
        "a covariance matrix has no rows, so --time, --lags, --group, --weights, --frequency, "
        "--regime and --target do not apply; give the table itself");
  }
  auto& [data, summary] = loaded;
  const NodeSet chosen = choose_columns(data.names, options.selection);
  summary.left_out = columns_not_chosen(data.names.of(data.file_order), data.names, chosen);
  if (!summary.left_out.empty()) data = select_variables(data, chosen);
  std::erase_if(summary.columns, [&](const ColumnSummary& column) {
    return !loaded.dataset.names.find(column.name);
  });
  Findings findings;
  for (const Node v : data.file_order) {
    if (is_constant(data, v)) findings.add(Finding::constant, data.names[v]);
  }
  summary.warnings = findings.warnings();
  for (const std::string& warning : summary.warnings) context.warn(warning);
  return loaded;
}

LoadedData read_data(const std::string& path, const DataOptions& options, const Context& context) {
  std::string bytes = read_file(path);
  return naming_file(path, [&] {
    return load(std::move(bytes), has_extension(path, ".cov.txt"), options, context);
  });
}

LoadedData parse_data(std::string bytes, const DataOptions& options, const Context& context) {
  return load(std::move(bytes), false, options, context);
}

}  // namespace sepset
