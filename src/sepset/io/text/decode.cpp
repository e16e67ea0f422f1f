#include "sepset/io/text/decode.hpp"

#include <algorithm>

#include "sepset/io/text/file.hpp"

namespace sepset {

std::string decode(std::string_view bytes, const std::string& encoding, std::string_view option) {
  const std::string name = encoding.empty() ? "UTF-8" : encoding;
  try {
    std::string text = to_utf8(bytes, name);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
      fail("line {}: the file has a zero byte, so it is not {} text",
           1 + std::ranges::count(std::string_view(text).substr(0, zero), '\n'), name);
    }
    return text;
  } catch (const Error& error) {
    fail("{0}; name the file's encoding, such as {1} windows-1252 or {1} utf-16", error.what(),
         option);
  }
}

}  // namespace sepset
