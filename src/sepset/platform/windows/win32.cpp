#include "sepset/platform/windows/win32.hpp"

#include <array>

#include "sepset/base/error.hpp"

namespace sepset {

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), wide.data(), wide.size()));
  return wide;
}

std::string narrow(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), bytes.data(), bytes.size(),
                                   nullptr, nullptr));
  return bytes;
}

std::string last_windows_error() {
  const DWORD code = GetLastError();
  std::array<wchar_t, 512> words{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                      nullptr, code, 0, words.data(), words.size(), nullptr);
  std::string message = narrow({words.data(), length});
  message.erase(message.find_last_not_of(". \r\n") + 1);
  return message.empty() ? fmt::format("error {} of Windows", code) : message;
}

}  // namespace sepset
