// The nodes of a time series, named as in Tetrad: X is a variable now, and `X:1` to `X:K` are its
// earlier values. A variable without such nodes is timeless, as a subject's year of birth is.
//
// The earlier and the timeless nodes together are the past. A model of the series takes them as
// given: it says how the present arises from them, and nothing of how they depend on each other.
//
// Cost: one look-up of a name for each node.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

struct Diagram;

/// "X:2".
std::string lagged_name(std::string_view variable, std::size_t lag);

/// The variable and the lag of such a name. Any other name has the lag 0.
std::pair<std::string_view, std::size_t> split_lagged_name(std::string_view name);

class TimeSlices {
 public:
  /// No time: every node is of the present.
  TimeSlices() = default;
  /// The same if no variable has all these lags.
  TimeSlices(const Names& names, std::size_t lags);
  /// By the attribute `lags`. No time, unless each edge within the past repeats a later one, and
  /// each edge from the past points forwards.
  explicit TimeSlices(const Diagram& diagram);

  bool empty() const { return past_.empty(); }
  std::size_t lags() const { return lags_; }
  const NodeSet& past() const { return past_; }
  bool is_past(Node v) const { return !empty() && (lag_[v] > 0 || series_[v].empty()); }
  bool both_past(Node a, Node b) const { return is_past(a) && is_past(b); }

  /// 0 for a timeless node too.
  std::size_t lag(Node v) const { return empty() ? 0 : lag_[v]; }
  /// X for `X:2`.
  Node variable(Node v) const { return empty() ? v : variable_[v]; }

  /// The node of v's variable with this lag. There must be time.
  Node with_lag(Node v, std::size_t lag) const {
    return is_timeless(v) ? v : series_[variable_[v]][lag];
  }

  /// The same two nodes, as late as they can be: `X:1` and Y for `X:2` and `Y:1`.
  std::pair<Node, Node> latest(Node a, Node b) const;

  /// The edges that have an end in the present. The others only repeat them.
  std::vector<Edge> distinct_edges(const Graph& graph) const;
  /// Those edges, each also at every earlier step that has both its nodes.
  Graph repeated(const Graph& graph) const;

 private:
  bool is_timeless(Node v) const { return series_[variable_[v]].empty(); }

  std::size_t lags_ = 0;
  NodeSet past_;
  std::vector<std::size_t> lag_;
  std::vector<Node> variable_;
  std::vector<std::vector<Node>> series_;  // of a present node: its nodes by lag
};

}  // namespace sepset
