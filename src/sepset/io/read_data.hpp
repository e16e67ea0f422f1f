// From a data file of either kind to a dataset.
#pragma once

#include <optional>
#include <string>

#include "sepset/data/given_covariance.hpp"
#include "sepset/data/typing.hpp"
#include "sepset/io/tables/delimited.hpp"

namespace sepset {

struct DataOptions {
  std::string encoding;  ///< A name that iconv knows, or empty for UTF-8.
  DelimitedOptions format;
  TypingOptions typing;
  /// The table is a covariance or correlation matrix, computed from this many rows.
  std::optional<std::size_t> sample_size;
};

/// Reads a delimited table, or a covariance file if the name ends in `.cov.txt` or the text starts
/// like one. Either may be gzipped, and `-` is standard input. Errors name the file.
LoadedData read_data(const std::string& path, const DataOptions& options = {},
                     const Context& context = {});

/// The same for a file's bytes, after decompression.
LoadedData parse_data(std::string bytes, const DataOptions& options = {},
                      const Context& context = {});

/// The same for a table in memory. A table of counts (count_table.hpp) is expanded.
LoadedData load_table(Table table, const DataOptions& options = {}, const Context& context = {});

/// Several tables with the same columns as one, in which each is a group. `names` are for messages.
Table stack_groups(std::vector<Table> tables, const std::vector<std::string>& names,
                   const DataOptions& options = {});

/// Reads several files so. `bytes_of(i)` gives the bytes of `paths[i]`, after decompression.
LoadedData read_groups(const std::vector<std::string>& paths,
                       const std::function<std::string(std::size_t)>& bytes_of,
                       const DataOptions& options = {}, const Context& context = {});

/// The chosen variables of a matrix. Throws at options that need rows.
LoadedData load_covariance(const GivenCovariance& given, const TypingOptions& options,
                           const Context& context = {});

}  // namespace sepset
