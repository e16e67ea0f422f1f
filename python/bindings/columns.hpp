// The columns of a data frame, as python/sepset/_columns.py hands them over.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <string>
#include <vector>

#include "sepset/data/cells.hpp"
#include "sepset/data/table.hpp"
#include "sepset/run/context.hpp"

namespace sepset::python {

struct GivenColumn;

/// Keeps the frame's memory alive, and copies none of it until `table` is called.
class Columns {
 public:
  /// Each part is one of the named tuples of _columns.py.
  explicit Columns(const nanobind::list& parts);

  /// Needs no lock on the interpreter.
  Table table(const MissingMarkers& missing, const Context& context) const;

 private:
  std::vector<std::shared_ptr<const GivenColumn>> columns_;
  std::vector<std::string> row_names_;
};

void bind_columns(nanobind::module_& module);

}  // namespace sepset::python
