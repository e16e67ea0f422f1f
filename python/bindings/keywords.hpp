// Python's keywords as the named values of api/, and api/'s messages in terms of those keywords.
#pragma once

#include "bindings/bindings.hpp"
#include "sepset/api/options.hpp"

namespace sepset::python {

/// The keywords of one function.
class Keywords {
 public:
  explicit Keywords(const std::vector<api::Option>& options);

  /// None leaves an option out, and a flag follows Python's truth. Any other value becomes its
  /// text, or the texts of its items. Throws `TypeError` at an unknown keyword.
  api::NamedValues values(const nb::dict& given) const;

 private:
  std::map<std::string, api::Option, std::less<>> options_;
};

/// The keywords of these structs of options.
template <class... Structs>
Keywords keywords_of() {
  return Keywords(api::options_of<Structs...>());
}

/// The words of an option that takes a list, as `Keywords::values` would give them.
std::vector<std::string> list_of_words(nb::handle value);

/// A message of the library, with the options of all `Keywords` spelled as keywords.
nb::object to_message(std::string_view text);

}  // namespace sepset::python
