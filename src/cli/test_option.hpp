// `--test`, which also decides how the columns are read.
#pragma once

#include "cli/data_input.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset::cli {

inline Parameters test_parameter() {
  return {{"--test", Arity::optional, kTestKinds.choices() + " (default: by the columns)", "TEST"}};
}

inline std::optional<TestKind> test_option(const Invocation& call) {
  return call.has("--test") ? std::optional(kTestKinds.parse(call["--test"])) : std::nullopt;
}

inline DataOptions data_options_for(const Invocation& call, std::optional<TestKind> test) {
  DataOptions options = data_options(call);
  if (test) adapt_typing(*test, options.typing);
  return options;
}

}  // namespace sepset::cli
