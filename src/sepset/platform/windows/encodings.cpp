#include "sepset/platform/encodings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <map>

#include "sepset/base/error.hpp"
#include "sepset/base/words.hpp"
#include "sepset/platform/windows/win32.hpp"

namespace sepset {
namespace {

void append_code_point(std::string& text, std::uint32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

DecodedText decode_utf8(std::string_view bytes) {
  const auto* data = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
  std::size_t at = 0;
  while (at < bytes.size()) {
    utf8proc_int32_t code = 0;
    const auto length = data[at] < 0x80 ? 1 : utf8proc_iterate(data + at, bytes.size() - at, &code);
    if (length < 0) break;
    at += length;
  }
  return {std::string(bytes.substr(0, at)), at == bytes.size()};
}

// UTF-16 or UTF-32, whose units have `width` bytes. `order` is "le", "be", or empty to go by the
// byte-order mark.
DecodedText decode_units(std::string_view bytes, std::size_t width, std::string_view order) {
  bool is_big_endian = order == "be";
  const auto unit = [&](std::size_t at) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
      value =
          value << 8 | static_cast<std::uint8_t>(bytes[at + (is_big_endian ? i : width - 1 - i)]);
    }
    return value;
  };
  std::size_t at = 0;
  if (order.empty()) {
    is_big_endian = unit(0) == 0xFFFEU << 8 * (width - 2);
    if (unit(0) == 0xFEFF) at = width;
  }
  DecodedText decoded;
  for (; at + width <= bytes.size(); at += width) {
    std::uint32_t code = unit(at);
    if (width == 2 && IS_SURROGATE_PAIR(code, unit(at + width))) {
      at += width;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    if (!utf8proc_codepoint_valid(code)) break;
    append_code_point(decoded.text, code);
  }
  decoded.is_whole = at == bytes.size();
  return decoded;
}

// Windows does not tell where a text goes wrong, so it gets one line at a time.
DecodedText decode_code_page(std::string_view bytes, UINT page) {
  DecodedText decoded;
  std::wstring wide;
  while (!bytes.empty() && decoded.is_whole) {
    const std::size_t size = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    if (size > INT_MAX / 3) fail("a line is too long to convert; save the file as UTF-8");
    wide.resize(size);
    wide.resize(
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
    decoded.is_whole = !wide.empty();
    decoded.text += narrow(wide);
    bytes.remove_prefix(size);
  }
  return decoded;
}

// For a name in lower case, without hyphens and underscores. 0 if there is none.
UINT code_page_of(std::string_view name) {
  constexpr UINT kFirstOfIso8859 = 28590;
  static const std::map<std::string_view, UINT> kNamed = {
      {"ascii", 20127},     {"big5", 950},       {"eucjp", 20932},  {"euckr", 949},
      {"gb18030", 54936},   {"gb2312", 936},     {"gbk", 936},      {"koi8r", 20866},
      {"koi8u", 21866},     {"latin1", 28591},   {"latin2", 28592}, {"latin9", 28605},
      {"macintosh", 10000}, {"macroman", 10000}, {"shiftjis", 932}, {"sjis", 932},
      {"usascii", 20127}};
  if (const auto named = kNamed.find(name); named != kNamed.end()) return named->second;
  for (const std::string_view family : {"windows", "cp", "ibm", "iso8859"}) {
    if (!name.starts_with(family)) continue;
    UINT number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data() + family.size(), end, number).ptr != end) return 0;
    return family == "iso8859" ? kFirstOfIso8859 + number : number;
  }
  return 0;
}

}  // namespace

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  std::string name = lowercase(encoding);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  if (name == "utf8") return decode_utf8(bytes);
  for (const std::string order : {"", "le", "be"}) {
    if (name == "utf16" + order) return decode_units(bytes, 2, order);
    if (name == "utf32" + order) return decode_units(bytes, 4, order);
  }
  const UINT page = code_page_of(name);
  if (!IsValidCodePage(page))
    fail("unknown encoding '{}'; a code page is named as in cp850", encoding);
  return decode_code_page(bytes, page);
}

}  // namespace sepset
