// Graphs as the results of commands.
#pragma once

#include "cli/command.hpp"
#include "sepset/api/output.hpp"

namespace sepset::cli {

/// `--layout-from`.
Parameters layout_parameter();
/// `-o`, the option that names the format, `--layout-from` and `--json`.
Parameters graph_output_parameters(const std::string& format_option = "--to");

api::GraphDestination graph_destination(const Invocation& call,
                                        const std::string& format_option = "--to");

/// Where a graph goes. Make it before the work, as it throws if the format is unknown.
class GraphOutput {
 public:
  explicit GraphOutput(const Invocation& call, const std::string& format_option = "--to",
                       bool may_report = false);

  /// Throws if this is a report, and it could not draw so many nodes.
  void require_room(const Names& names) const {
    if (writer_) writer_->require_room(names);
  }

  /// Writes the file of `-o`, or without one the graph alone to standard output. `--json` prints
  /// JSON in either case.
  void write(const api::GraphResult& result) const;

 private:
  bool prints_json_;
  std::optional<api::GraphWriter> writer_;  // absent if the JSON of `--json` is all
};

}  // namespace sepset::cli
