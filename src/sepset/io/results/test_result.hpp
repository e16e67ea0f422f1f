// The result of a test, or of all tests of a graph, in words, and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/stats/statistics.hpp"

namespace sepset {

struct GraphCheck;

/// Three digits of a p-value, from its logarithm, even where a double would underflow.
std::string format_p(double log_p);

/// "+0.31" or "-0.31" for a correlation, "0.31" for a strength without sign, and "" if unknown.
std::string format_size(const PartialAssociation& size);

/// Its key in JSON.
inline std::string size_key(const PartialAssociation& size) {
  return size.has_sign ? "correlation" : "association";
}

std::string describe(const NamedTest& test);

/// `p` is null if the test has no degrees of freedom.
nlohmann::ordered_json test_json(const NamedTest& test);

std::string describe(const GraphCheck& check);
nlohmann::ordered_json test_json(const GraphCheck& check);

}  // namespace sepset
