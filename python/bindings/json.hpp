// JSON as the objects that `json.loads` would give.
#pragma once

#include "bindings/bindings.hpp"
#include "sepset/api/result.hpp"

namespace sepset::python {

nb::object to_python(const api::Json& json);

}  // namespace sepset::python
