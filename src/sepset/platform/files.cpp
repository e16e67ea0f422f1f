#include "sepset/platform/files.hpp"

#include <cerrno>
#include <random>
#include <system_error>

#include "sepset/base/error.hpp"

namespace sepset {

std::string last_system_error() { return std::generic_category().message(errno); }

void cannot_write(const std::string& path) {
  fail(ErrorKind::environment, "cannot write {}: {}", path == "-" ? "standard output" : path,
       last_system_error());
}

std::string ReplacementFile::new_name() {
  return fmt::format(".sepset-{:08x}.tmp", std::random_device{}());
}

}  // namespace sepset
