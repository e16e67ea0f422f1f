// The edges of a result as CSV, with the keys of its JSON as columns.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace sepset {

/// One row for each edge. The keys under `strength` stand beside the others, and lists and other
/// objects stay JSON.
std::string edge_table(const nlohmann::ordered_json& result);

}  // namespace sepset
