// The calls of Windows, and what all their users need: UTF-16, handles, and errors in words.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace sepset {

/// For names and other short texts. What is not valid becomes U+FFFD.
std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view text);

/// What `GetLastError` means, in UTF-8.
std::string last_windows_error();

/// Null if the call that gave it failed.
using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

inline OwnedHandle own_handle(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

/// The text of a `call(buffer, size)` that returns its length, or the size that it needs if that is
/// larger. Empty if the call fails.
template <class Call>
std::wstring text_from_windows(Call call) {
  std::wstring text(MAX_PATH, L'\0');
  while (true) {
    const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
    const bool fits = length < text.size();
    text.resize(fits ? length : length + 1);
    if (fits) return text;
  }
}

}  // namespace sepset
