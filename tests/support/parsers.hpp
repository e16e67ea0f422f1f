// Every parser of the project, as a function that may throw sepset::Error and nothing else. The
// fuzzer feeds them, and a test replays the inputs in tests/fuzz/inputs/NAME.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace sepset {

/// Each also uses what it has read, and throws std::logic_error if that goes wrong.
const std::map<std::string, std::function<void(const std::string&)>>& parsers();

}  // namespace sepset
