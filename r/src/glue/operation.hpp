// The table of operations. R calls one by its name, with a list of inputs and a list of options.
// The options go through the tables of api/, so a new option needs no change here.
#pragma once

#include "glue/call.hpp"
#include "glue/keywords.hpp"
#include "sepset/api/data_handle.hpp"
#include "sepset/api/output.hpp"
#include "sepset/api/quick_work.hpp"

namespace sepset::r {

using api::DataHandle;
using api::GraphHandle;

using Body = std::function<sexp(SEXP inputs, const api::NamedValues& values)>;

/// Adds a row to the table.
void define(const std::string& name, const std::vector<api::Option>& options, Body body);

void define_data();
void define_graphs();
void define_learning();
void define_lists();
void define_questions();

/// Of what R's `data_source` gives, with the options of reading among `values`. It points into R's
/// vectors, so it must not outlive the call.
DataHandle data_handle(SEXP source, const api::NamedValues& values);

/// One input as the type that the operation takes. NULL is an absent optional.
template <class T>
T input(SEXP value, const api::NamedValues& values = {}) {
  if constexpr (requires(T absent) { absent.has_value(); }) {
    return Rf_isNull(value) ? T() : input<typename T::value_type>(value, values);
  } else if constexpr (std::is_same_v<T, GraphHandle>) {
    return handle_of(Rf_inherits(value, "sepset_graph") ? sexp(value)
                                                        : call_r("as_graph", {value}));
  } else if constexpr (std::is_same_v<T, DataHandle>) {
    return data_handle(value, values);
  } else if constexpr (std::is_same_v<T, api::GraphDestination>) {
    return {input<std::string>(field(value, "path")),
            input<std::optional<std::string>>(field(value, "format")),
            input<std::optional<GraphHandle>>(field(value, "layout_from")),
            api::read_options<api::DrawingOptions>(values)};
  } else if constexpr (std::is_same_v<T, api::NameList>) {
    return argument_words("nodes", value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return texts_of(value).at(0);
  } else if constexpr (std::is_same_v<T, api::Json>) {
    return json_of(value);
  } else {
    return sexp(value);
  }
}

template <class... Inputs>
std::tuple<Inputs...> inputs_of(SEXP list, const api::NamedValues& values) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple<Inputs...>{input<Inputs>(VECTOR_ELT(list, I), values)...};
  }
  (std::index_sequence_for<Inputs...>());
}

template <class Output>
sexp output(const Output& made) {
  if constexpr (std::is_base_of_v<api::GraphResult, Output>) {
    return to_r(made.graph);
  } else if constexpr (std::is_same_v<Output, sexp>) {
    return made;
  } else {
    return to_r(made);
  }
}

/// The options of `Options`, those of reading if an input is data, those of pictures if one is a
/// destination, and the seed and the threads.
template <class Options, class... Inputs>
std::vector<api::Option> options_for() {
  constexpr bool kReads = (std::is_same_v<Inputs, DataHandle> || ...);
  constexpr bool kDraws = (std::is_same_v<Inputs, api::GraphDestination> || ...);
  return api::options_of<Options, std::conditional_t<kReads, api::DataReading, api::NoOptions>,
                         std::conditional_t<kDraws, api::DrawingOptions, api::NoOptions>,
                         api::SeedOption, api::ThreadsOption>();
}

inline constexpr auto kNeverQuick = [](const auto&...) { return false; };

/// For operation(inputs..., options, context). quick(inputs..., options) says whether the call is
/// too short to need a thread of its own.
template <class Options, class... Inputs, class Operation, class Quick = decltype(kNeverQuick)>
void def_operation(const char* name, Operation operation, Quick quick = {}) {
  define(name, options_for<Options, Inputs...>(), [=](SEXP list, const api::NamedValues& values) {
    const auto options = api::read_options<Options>(values);
    const auto call = [&](const Inputs&... inputs) {
      return run(quick(inputs..., options), api::read_context(values),
                 [&](const Context& context) { return operation(inputs..., options, context); });
    };
    return output(std::apply(call, inputs_of<Inputs...>(list, values)));
  });
}

/// For function(inputs...), which runs on R's thread and has no options.
template <class... Inputs, class Function>
void def_function(const char* name, Function function) {
  define(name, {}, [=](SEXP list, const api::NamedValues& values) {
    return output(std::apply(function, inputs_of<Inputs...>(list, values)));
  });
}

}  // namespace sepset::r
