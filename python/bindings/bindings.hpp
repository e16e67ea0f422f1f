// The extension `sepset._core`. python/sepset/_core.pyi describes what it offers.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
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

inline nb::bytes to_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }
inline std::string from_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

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
