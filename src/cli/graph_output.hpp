// Graphs as the results of commands.
#pragma once

#include "cli/command.hpp"
#include "sepset/api/output.hpp"

namespace sepset::cli {

/// The options of a picture, and `--layout-from`.
Parameters picture_parameters();
/// `-o`, the option that names the format, those of a picture and `--json`.
Parameters graph_output_parameters(const std::string& format_option = "--to");

/// Warns of the format and the options of a picture, which have no effect `when`.
void unused_output(const Invocation& call, const std::string& format_option, std::string_view when);

api::GraphDestination graph_destination(const Invocation& call,
                                        const std::string& format_option = "--to");

/// Where a graph goes. Make it before the work, as it throws if the format is unknown.
class GraphOutput {
 public:
  explicit GraphOutput(const Invocation& call, const std::string& format_option = "--to",
                       bool may_report = false);

  /// Throws if a report could not draw so many nodes, or the options of a picture name others.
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
