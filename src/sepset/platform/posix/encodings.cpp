#include "sepset/platform/encodings.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "sepset/base/error.hpp"

namespace sepset {

DecodedText decode_text(std::string_view bytes, const std::string& encoding) {
  constexpr std::size_t kLargestPiece = std::size_t{1} << 20;
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail("unknown encoding '{}'; `iconv --list` shows the names", encoding);
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> converter(
      opened, iconv_close);
  DecodedText decoded;
  decoded.text.reserve(bytes.size());
  std::string piece(std::min(kLargestPiece, 4 * bytes.size() + 16), '\0');
  const auto convert_piece = [&](char** in, std::size_t* in_left) {
    char* out = piece.data();
    std::size_t out_left = piece.size();
    const bool stopped = iconv(opened, in, in_left, &out, &out_left) == std::size_t(-1);
    if (stopped && errno != E2BIG) decoded.is_whole = false;
    decoded.text.append(piece.data(), out);
  };
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0 && decoded.is_whole;) {
    convert_piece(&in, &in_left);
  }
  // Some converters hold a letter back, in case an accent follows it. This asks for that letter.
  convert_piece(nullptr, nullptr);
  return decoded;
}

}  // namespace sepset
