// Text in other encodings, converted by the system: by iconv, or by the code pages of Windows.
#pragma once

#include <string>
#include <string_view>

namespace sepset {

struct DecodedText {
  std::string text;      ///< In UTF-8.
  bool is_whole = true;  ///< If not, `text` ends before bytes that the encoding does not have.
};

/// Throws if the system does not know the encoding.
DecodedText decode_text(std::string_view bytes, const std::string& encoding);

}  // namespace sepset
