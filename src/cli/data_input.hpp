// The DATA argument and its options, shared by the commands that read data.
#pragma once

#include "cli/command.hpp"
#include "sepset/io/read_data.hpp"

namespace sepset::cli {

/// DATA, then the options that say how to read it.
Parameters data_parameters(Arity data = Arity::required);

/// The names of those options, for `Invocation::unused`.
std::vector<std::string> data_option_names();

DataOptions data_options(const Invocation& call);

/// Reads DATA. The caller shows `describe(summary)`.
LoadedData load_data(const Invocation& call, const DataOptions& options);

}  // namespace sepset::cli
