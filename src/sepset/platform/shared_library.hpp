// Functions of a shared library that is loaded on first use, and then stays.
#pragma once

#include <string>

namespace sepset {

struct LibraryFunction {
  void* address = nullptr;
  std::string why_absent;  ///< The system's message, if the address is null.
};

/// Looks in the library and, except on Windows, in those that it depends on.
LibraryFunction find_library_function(const char* library, const char* function);

}  // namespace sepset
