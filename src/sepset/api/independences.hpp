// The separations of a graph's observed nodes, as a list.
#pragma once

#include "sepset/api/graph_handle.hpp"
#include "sepset/api/list.hpp"
#include "sepset/graph/separation.hpp"

namespace sepset::api {

/// With neither flag, one separation for each pair of nodes that has any.
struct IndependencesOptions {
  bool all = false;        ///< Every separation of two nodes by a set.
  bool from_sets = false;  ///< Those read from the largest sets that are not parametrizing.

  static const OptionTable<IndependencesOptions>& table();
};

/// In each statement, x is the lower node.
List<Statement> independences(const GraphHandle& graph, const IndependencesOptions& options = {},
                              const Context& context = {});

}  // namespace sepset::api
