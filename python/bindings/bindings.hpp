// The extension `sepset._core`. python/sepset/_core.pyi describes what it offers.
//
// nanobind ends the process if memory runs out while it converts an argument. So whatever can be
// large arrives as a view or a Python object, and is copied here.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "cli/host.hpp"

namespace sepset::python {

namespace nb = nanobind;

/// Data in Python's memory.
struct Source {
  decltype(cli::Host::data) load;
};

void bind_commands(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_replicates(nb::module_& module);
void bind_tables(nb::module_& module);

/// All that another process needs to compute replicates.
std::string pack_job(const Dataset& data, const LearnOptions& options, std::uint64_t seed);

inline nb::bytes to_bytes(std::string_view text) {
  PyObject* const bytes = PyBytes_FromStringAndSize(text.data(), std::ssize(text));
  if (bytes == nullptr) throw nb::python_error();
  return nb::steal<nb::bytes>(bytes);
}

inline std::string from_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

inline std::vector<std::string> to_strings(const nb::list& list) {
  std::vector<std::string> strings;
  strings.reserve(list.size());
  for (const nb::handle item : list) {
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(item.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    strings.emplace_back(text, size);
  }
  return strings;
}

/// Messages may quote paths and cells that are not UTF-8.
inline nb::object to_str(std::string_view text) {
  return to_bytes(text).attr("decode")("utf-8", "backslashreplace");
}

template <class Work>
auto without_gil(Work&& work) {
  const nb::gil_scoped_release release;
  return work();
}

}  // namespace sepset::python
