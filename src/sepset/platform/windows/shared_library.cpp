#include "sepset/platform/shared_library.hpp"

#include "sepset/platform/windows/win32.hpp"

namespace sepset {

LibraryFunction find_library_function(const char* library, const char* function) {
  const std::wstring name = widen(library);
  const HMODULE handle = LoadLibraryExW(name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const FARPROC address = handle == nullptr ? nullptr : GetProcAddress(handle, function);
  if (address == nullptr) return {nullptr, last_windows_error()};
  return {reinterpret_cast<void*>(address), {}};
}

}  // namespace sepset
