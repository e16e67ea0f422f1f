#include "bindings/json.hpp"

#include <cmath>

namespace sepset::python {

nb::object to_python(const api::Json& json) {
  if (json.is_string()) return to_str(json.get_ref<const std::string&>(), "replace");
  if (json.is_boolean()) return nb::bool_(json.get<bool>());
  if (json.is_number_unsigned())
    return checked(PyLong_FromUnsignedLongLong(json.get<std::uint64_t>()));
  if (json.is_number_integer()) return checked(PyLong_FromLongLong(json.get<std::int64_t>()));
  if (json.is_number_float() && std::isfinite(json.get<double>()))
    return checked(PyFloat_FromDouble(json.get<double>()));
  if (json.is_array()) return to_list(json, to_python);
  if (!json.is_object()) return nb::none();
  nb::object entries = checked(PyDict_New());
  for (const auto& [key, value] : json.get_ref<const api::Json::object_t&>())
    entries[to_str(key, "replace")] = to_python(value);
  return entries;
}

}  // namespace sepset::python
