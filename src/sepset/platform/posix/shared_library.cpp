#include "sepset/platform/shared_library.hpp"

#include <dlfcn.h>

namespace sepset {

LibraryFunction find_library_function(const char* library, const char* function) {
  void* const handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  void* const address = handle == nullptr ? nullptr : dlsym(handle, function);
  if (address != nullptr) return {address, {}};
  const char* const message = dlerror();
  return {nullptr, message == nullptr ? function : message};
}

}  // namespace sepset
