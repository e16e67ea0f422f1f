#include "sepset/platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdlib>

#include "sepset/platform/windows/win32.hpp"

namespace sepset {

void prepare_terminal() {
  // In text mode, the C library would convert the bytes once more.
  _setmode(_fileno(stderr), _O_BINARY);
  // The console outlives the program, so it gets its code page back.
  static const UINT page_before = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(page_before); });
}

bool is_terminal(std::FILE* stream) {
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace sepset
