// R's named arguments as the named values of api/, and api/'s messages in terms of those names.
#pragma once

#include "glue/values.hpp"
#include "sepset/api/options.hpp"

namespace sepset::r {

/// The named arguments of one operation.
class Keywords {
 public:
  explicit Keywords(const std::vector<api::Option>& options);

  /// NULL and FALSE leave an option out. Throws at an unknown or repeated name, and at NA.
  api::NamedValues values(SEXP given) const;
  /// A row for each, with its name and its help.
  api::Json help() const;

 private:
  std::vector<std::pair<std::string, api::Option>> options_;
};

/// The elements of the argument `name` as words.
std::vector<std::string> argument_words(const std::string& name, SEXP value);

/// A message of the library, with the options of all `Keywords` spelled as R's arguments.
std::string respelled(std::string_view text);

}  // namespace sepset::r
