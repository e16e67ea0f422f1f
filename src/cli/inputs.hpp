// Graphs and data as the arguments of commands.
#pragma once

#include "cli/command.hpp"
#include "sepset/api/data_handle.hpp"
#include "sepset/api/graph_handle.hpp"

namespace sepset::cli {

/// A required positional argument. `what` starts its help.
inline Parameters graph_parameter(const std::string& name = "GRAPH",
                                  const std::string& what = "A graph") {
  return {{name, Arity::required, what + ": a file, - or statements such as \"A -> B; B -- C\""}};
}

/// The options of `GraphReading` hold for all the graphs of a command.
inline api::GraphHandle graph_input(const Invocation& call, const std::string& name = "GRAPH") {
  return api::GraphHandle::read(call[name], call.read<api::GraphReading>());
}

/// A side that is empty takes the next of the positional nodes X and Y. Returns false if one of
/// those is left over.
inline bool fill_sides(const Invocation& call, api::NameList& x, api::NameList& y) {
  std::vector<std::string> waiting;
  for (const char* name : {"Y", "X"}) {
    if (call.has(name)) waiting.push_back(call[name]);
  }
  for (api::NameList* side : {&x, &y}) {
    if (!side->empty() || waiting.empty()) continue;
    *side = {waiting.back()};
    waiting.pop_back();
  }
  return waiting.empty();
}

/// DATA, then the options that say how to read it.
inline Parameters data_parameters(Arity data = Arity::required) {
  return joined(
      {{{"DATA", data,
         "A delimited table with a header, several with the same columns, or a covariance file "
         "(*.cov.txt)"}},
       options_of<api::DataReading>()});
}

inline api::DataHandle data_input(const Invocation& call) {
  return api::DataHandle::files(call.values().at("DATA"), call.read<api::DataReading>());
}

/// For an answer that is no graph: how to read graphs, `--json` and `-o`.
inline Parameters question_parameters() {
  return joined({options_of<api::GraphReading>(), json_parameter(),
                 output_parameter("Write the answer to a file")});
}

}  // namespace sepset::cli
