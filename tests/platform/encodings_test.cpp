#include "sepset/platform/encodings.hpp"

#include <gtest/gtest.h>

namespace sepset {

// These two converters hold each letter back until they know that no accent follows.
TEST(Encodings, KeepTheLastLetter) {
  EXPECT_EQ(decode_text("\xeb\xef", "windows-1255").text, "כן");
  EXPECT_EQ(decode_text("ba", "windows-1258").text, "ba");
}

TEST(Encodings, StopAtForeignBytes) {
  const DecodedText decoded = decode_text("a\n\xff b", "UTF-8");
  EXPECT_FALSE(decoded.is_whole);
  EXPECT_EQ(decoded.text, "a\n");
}

}  // namespace sepset
