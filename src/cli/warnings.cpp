#include "cli/warnings.hpp"

#include <mutex>

#include "cli/terminal.hpp"

namespace sepset::cli {
namespace {

std::mutex record_mutex;
std::vector<std::string> record;

}  // namespace

void give_warning(const std::string& message) {
  const std::lock_guard lock(record_mutex);
  record.push_back(message);
  tell("warning: " + message + "\n");
}

std::vector<std::string> warnings_given() {
  const std::lock_guard lock(record_mutex);
  return record;
}

}  // namespace sepset::cli
