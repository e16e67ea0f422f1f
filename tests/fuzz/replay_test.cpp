#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "sepset/base/error.hpp"
#include "support/parsers.hpp"

namespace sepset {

// Files named good-* must be read; the others may be refused, but only with a message.
TEST(Fuzz, KeptInputsAreReadOrRefused) {
  for (const auto& [name, parse] : parsers()) {
    for (const auto& file :
         std::filesystem::directory_iterator(SEPSET_SOURCE_DIR "/tests/fuzz/inputs/" + name)) {
      SCOPED_TRACE(file.path());
      try {
        std::ifstream stream(file.path(), std::ios::binary);
        parse(std::string(std::istreambuf_iterator<char>(stream), {}));
      } catch (const Error& error) {
        EXPECT_FALSE(file.path().filename().string().starts_with("good-")) << error.what();
      }
    }
  }
}

}  // namespace sepset
