// The extension `sepset._core`, which binds api/. python/sepset/_core.pyi describes what it offers.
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

#include <span>

#include "sepset/base/error.hpp"

namespace sepset::python {

namespace nb = nanobind;

void bind_data(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_learning(nb::module_& module);
void bind_lists(nb::module_& module);
void bind_operations(nb::module_& module);

/// Takes over the result of a function of Python's C interface, or throws its error.
template <class Type = nb::object>
Type checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal<Type>(made);
}

inline nb::bytes to_bytes(std::string_view text) {
  return checked<nb::bytes>(PyBytes_FromStringAndSize(text.data(), std::ssize(text)));
}

inline std::string from_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Messages may quote paths and cells that are not UTF-8.
inline nb::object to_str(std::string_view text, const char* errors = "backslashreplace") {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), errors));
}

inline std::string from_str(nb::handle text) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw nb::python_error();
  return {bytes, static_cast<std::size_t>(size)};
}

inline std::vector<std::string> to_strings(const nb::list& list) {
  std::vector<std::string> strings;
  strings.reserve(list.size());
  for (const nb::handle item : list) strings.push_back(from_str(item));
  return strings;
}

/// The list of convert(item) for each item.
template <class Items, class Convert>
nb::list to_list(const Items& items, Convert&& convert) {
  auto list = checked<nb::list>(PyList_New(0));
  for (const auto& item : items) list.append(convert(item));
  return list;
}

inline nb::list to_list(std::span<const std::string> words) {
  return to_list(words, [](const std::string& word) { return to_str(word); });
}

template <class... Objects>
nb::object to_tuple(const Objects&... objects) {
  return checked(PyTuple_Pack(sizeof...(objects), objects.ptr()...));
}

template <class Work>
auto without_gil(Work&& work) {
  const nb::gil_scoped_release release;
  return work();
}

}  // namespace sepset::python
