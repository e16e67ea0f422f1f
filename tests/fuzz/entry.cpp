// libFuzzer's entry, for the parser that the variable SEPSET_PARSER names.
#include <cstdint>
#include <cstdlib>

#include "sepset/base/error.hpp"
#include "support/parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto& parse = sepset::parsers().at(std::getenv("SEPSET_PARSER"));
  try {
    parse(std::string(bytes, bytes + size));
  } catch (const sepset::Error&) {
    // A refusal is a right answer to bad input.
  }
  return 0;
}
