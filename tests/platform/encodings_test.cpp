#include "sepset/platform/encodings.hpp"

#include <gtest/gtest.h>

#include "sepset/base/error.hpp"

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

TEST(Encodings, KnowTheUsualNames) {
  EXPECT_EQ(decode_text("\x80\n\xf6", "Windows-1252").text, "€\nö");
  EXPECT_EQ(decode_text("\xa4", "latin1").text, "¤");
  EXPECT_EQ(decode_text("\xa4", "ISO-8859-15").text, "€");
  EXPECT_EQ(decode_text("\x94", "cp850").text, "ö");
  EXPECT_EQ(decode_text("\x92\xeb", "shift_jis").text, "庭");
  EXPECT_FALSE(decode_text("a\n\x92", "shift_jis").is_whole);
  for (const char* name : {"runes", "cp", "cp1", "windows-1252x"})
    EXPECT_THROW(decode_text("a", name), Error) << name;
}

TEST(Encodings, ReadWideUnitsInBothOrders) {
  using std::string_view_literals::operator""sv;
  EXPECT_EQ(decode_text("\xff\xfez\0\x35\xd8\x65\xdc"sv, "utf-16").text, "z𝑥");
  EXPECT_EQ(decode_text("\xfe\xff\0z\xd8\x35\xdc\x65"sv, "utf-16").text, "z𝑥");
  EXPECT_EQ(decode_text("\0z"sv, "UTF-16BE").text, "z");
  EXPECT_EQ(decode_text("\0\0\xfe\xff\0\x01\xd4\x65"sv, "utf-32").text, "𝑥");
  for (const std::string_view broken : {"z\0\x35\xd8z\0"sv, "z\0z"sv}) {
    const DecodedText decoded = decode_text(broken, "utf-16le");
    EXPECT_FALSE(decoded.is_whole);
    EXPECT_EQ(decoded.text, "z");
  }
}

}  // namespace sepset
