// Options as the keywords of a language such as Python or R. The library writes its errors,
// warnings and summaries with the command line's spelling, and this rewrites them.
#pragma once

#include "sepset/api/options.hpp"

namespace sepset::api {

/// "max_depth" for `--max-depth`, "graph_class" for `--class`, and "x" for `X`.
std::string keyword(std::string_view option_name);

/// Turns `--max-depth` into `max_depth=`, `--search stable` into `search="stable"`, and the flag
/// `--raw` into `raw=` followed by `true_word`. Only the `offered` options change. Quoted text,
/// which may be the user's, stays as it is, and so does a whole command that is shown after a
/// colon.
std::string respell(std::string_view text, const std::vector<Option>& offered,
                    std::string_view true_word);

}  // namespace sepset::api
