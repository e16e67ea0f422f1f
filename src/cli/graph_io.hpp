// Graphs as the arguments and the results of commands.
#pragma once

#include "cli/command.hpp"
#include "sepset/equivalence/model.hpp"
#include "sepset/io/graph_file.hpp"

namespace sepset::cli {

/// A required positional argument. `what` starts its help.
Parameters graph_parameter(const std::string& name = "GRAPH", const std::string& what = "A graph");
/// `--from`, which holds for all the graphs of a command.
Parameters from_parameter();
/// `--layout-from`, for `LayoutOption`.
Parameters layout_parameter();
/// `-o`, `--to`, `--layout-from` and `--json`, for `GraphOutput`.
Parameters graph_output_parameters(const std::string& format_option = "--to");
/// `--from`, `--json` and `-o`, for an answer that is no graph.
Parameters question_parameters();

/// The graph of one parameter, as it is written.
class GraphInput {
 public:
  explicit GraphInput(const Invocation& call, const std::string& parameter = "GRAPH");

  const Diagram& diagram() const { return diagram_; }
  /// For `naming_file`.
  const std::string& source() const { return source_; }
  /// Throws, naming the source, unless the graph fits its header or, without one, some class.
  Model model() const;
  Model observed_model() const;

 private:
  Diagram diagram_;
  std::string source_;
};

/// The positions of `--layout-from`, if it is given. Make it before the work, as it reads the
/// graph.
class LayoutOption {
 public:
  LayoutOption(const Invocation& call, bool draws);

  Diagram operator()(const Diagram& diagram) const;
  explicit operator bool() const { return layout_.has_value(); }

 private:
  std::optional<Diagram> layout_;
};

/// Where a graph result goes. Make it before the work, as it throws if the format is unknown.
class GraphOutput {
 public:
  explicit GraphOutput(const Invocation& call, const std::string& format_option = "--to");

  /// Writes the file of `-o`, or without one the graph alone to standard output. `--json` prints
  /// JSON in either case. All JSON also gets the keys of the object `extra`, which replace the
  /// graph's own.
  void write(const Diagram& diagram, const nlohmann::ordered_json& extra) const;
  void write(const Diagram& diagram) const;

 private:
  const Invocation& call_;
  std::string path_;
  bool prints_json_;
  const GraphFormat* format_;  // null if the JSON of `--json` is all
  LayoutOption layout_;
};

/// The value of `--class`, if it is given.
std::optional<GraphClass> class_option(const Invocation& call);

}  // namespace sepset::cli
