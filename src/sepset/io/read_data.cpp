#include "sepset/io/read_data.hpp"

#include "sepset/io/covariance.hpp"
#include "sepset/io/file.hpp"

namespace sepset {
namespace {

LoadedData load_covariance(const Text& text, const TypingOptions& options, const Context& context) {
  LoadedData loaded = make_dataset(parse_covariance(text, context));
  if (options.all == ColumnType::categorical || !options.categorical.empty()) {
    fail("a covariance matrix has no categories; use a test of numbers, such as fisher-z");
  }
  return loaded;
}

LoadedData load(std::string bytes, bool named_covariance, const DataOptions& options,
                const Context& context) {
  Table table;
  {  // The text is freed before the table is typed.
    const Text text(std::move(bytes), options.encoding);
    if (named_covariance || (!options.format.header_line && looks_like_covariance(text))) {
      return load_covariance(text, options.typing, context);
    }
    table = parse_delimited(text, options.format, options.typing.missing, context);
  }
  return make_dataset(std::move(table), options.typing, context);
}

}  // namespace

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
