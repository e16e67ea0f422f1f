// The exception that sepset throws. Its message is written for the user: it names the place, the
// cause and, where there is one, the remedy. It spells options as the command line does, and
// api/spelling.hpp turns them into keywords for other front ends.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace sepset {

enum class ErrorKind : std::uint8_t {
  bad_input,    ///< The data, the graph or an option is at fault, or is past a limit.
  environment,  ///< A file cannot be opened or written, or a tool or a thread is not to be had.
  stopped,      ///< An interrupt or a deadline ended work that has no partial result.
};

class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, ErrorKind kind = ErrorKind::bad_input)
      : std::runtime_error(message), kind_(kind) {}

  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

template <class... Args>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...), kind);
}

/// For bad input.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace sepset
