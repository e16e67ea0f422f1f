// DATA may be several files. The parser gives each argument one word, so they are gathered after
// it.
#pragma once

#include "sepset/api/options.hpp"

namespace sepset::cli {

/// `positionals` are the command's arguments, from DATA on, and `extras` the words that were left
/// over. The last words go to the arguments after DATA, and all earlier ones to DATA. Files that
/// end a list of columns, as in `--regime site data.csv`, are DATA if there is no other. Returns
/// false if the extra words cannot be explained so.
bool gather_data_files(api::NamedValues& values, const std::vector<std::string>& positionals,
                       const std::vector<std::string>& extras);

}  // namespace sepset::cli
