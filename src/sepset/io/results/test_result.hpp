// The result of a test, or of all tests of a graph, in words, and as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/stats/statistics.hpp"

namespace sepset {

struct GraphCheck;

/// Three digits of a p-value, from its logarithm, even where a double would underflow.
std::string format_p(double log_p);

std::string describe(const NamedTest& test);

/// `p` is null if the test has no degrees of freedom.
nlohmann::ordered_json test_json(const NamedTest& test);

std::string describe(const GraphCheck& check);
nlohmann::ordered_json test_json(const GraphCheck& check);

}  // namespace sepset
