// The classes that a graph belongs to, and whether it stands for a whole equivalence class. Both
// are judged by the edges alone, whatever the header says.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"

namespace sepset::api {

/// Unless it is asked by name, `check` does not say of a graph with more nodes and edges than this
/// whether it stands for an equivalence class.
inline constexpr std::size_t kMostSizeForEssential = 5000;

struct CheckOptions {
  /// A word of `kGraphClasses`, or "cpdag", "essential" or "pag".
  std::optional<std::string> graph_class;

  static const OptionTable<CheckOptions>& table();
};

struct CheckAnswer : Result {
  Names names;
  std::optional<std::string> asked;
  /// From narrow to wide. It has "pag" only for a graph with circles or that header.
  std::vector<std::string> classes;
  /// Of the class that was asked for, or else of all that the graph is outside.
  std::vector<std::pair<std::string, Violation>> violations;
  /// The classes within which the graph is the essential graph of its members: `dag` for a CPDAG,
  /// and `mag` for a PAG. Absent if a class was asked for, or past `kMostSizeForEssential`.
  std::optional<std::vector<GraphClass>> essential_in;
  /// How the other operations read the graph; or, if it has a header, why they cannot.
  std::optional<std::string> reading;
  std::string header_fault;

  std::string text() const override;
  Json json() const override;
  /// Whether the graph is of the class that was asked for, or else of any.
  std::optional<bool> verdict() const override {
    return asked ? violations.empty() : !classes.empty();
  }
};

CheckAnswer check(const GraphHandle& graph, const CheckOptions& options = {},
                  const Context& context = {});

}  // namespace sepset::api
