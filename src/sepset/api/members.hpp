// The graphs of a class that have the same separations as a given one, listed, drawn or counted.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/list.hpp"

namespace sepset::api {

struct MembersOptions {
  std::optional<GraphClass> graph_class;  ///< By default, the graph's own.
  std::optional<std::size_t> limit;
  bool selection = false;  ///< Whether MAGs may have `--` edges.
  /// So many independent draws in place of the list. They follow the context's seed.
  std::optional<std::size_t> sample = {};

  static const OptionTable<MembersOptions>& table();
};

List<GraphHandle> members(const GraphHandle& graph, const MembersOptions& options = {},
                          const Context& context = {});

/// Takes polynomial time.
bool has_member(const GraphHandle& graph, MembersOptions options);

/// The line to show if there is no member.
std::string describe_no_member(const GraphHandle& graph, const MembersOptions& options);

struct MembersCount {
  std::string digits;  ///< The count may be past the range of any type of number.
  GraphClass graph_class;
  GraphHandle graph;

  /// One line of JSON, with the digits as a number.
  std::string json_line() const;
};

/// Whether the count is too short to need a `Relay`.
bool is_quick_to_count(const GraphHandle& graph, const MembersOptions& options);

MembersCount count_members(const GraphHandle& graph, const MembersOptions& options = {},
                           const Context& context = {});

}  // namespace sepset::api
