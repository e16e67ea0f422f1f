// Text, JSON, graphs and answers as R's values, and back. Only R's own thread may call these.
//
// All that goes to R is plain data, so it can be saved, compared and sent to other processes. A
// graph is its JSON. The handles of the latest graphs are kept here, with their checked models.
#pragma once

#include <cpp11/protect.hpp>
#include <cpp11/sexp.hpp>
#include <initializer_list>
#include <span>

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"

namespace sepset::r {

using cpp11::safe;
using cpp11::sexp;

/// The UTF-8 text of one element of a character vector.
std::string text_of(SEXP element);
std::vector<std::string> texts_of(SEXP strings);
/// An element of a list, or NULL.
SEXP field(SEXP list, std::string_view name);

sexp new_vector(SEXPTYPE type, std::size_t size);
void set_attribute(SEXP value, const char* name, SEXP attribute);
sexp named_list(std::initializer_list<std::pair<std::string, SEXP>> fields);
/// Turns a list of columns into a data frame.
sexp as_frame(const sexp& columns, std::span<const std::string> names, std::size_t rows);

sexp to_r(const std::string& text);
sexp to_r(const std::vector<std::string>& texts);
/// An object becomes a named list. An array becomes a vector if it has only scalars, a data frame
/// if it has only objects, and else a list.
sexp to_r(const api::Json& json);
sexp to_r(const api::GraphHandle& graph);
/// The list of its JSON; or for a yes or no a logical, which `if` needs, that carries the list.
sexp to_r(const api::Result& answer);

/// A named list becomes an object, any other list an array, and a vector its first element.
api::Json json_of(SEXP value);
/// Of an object of the class `sepset_graph`.
api::GraphHandle handle_of(SEXP graph);

}  // namespace sepset::r
