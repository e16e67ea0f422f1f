// Instrumental variables, conditional ones too (Brito and Pearl 2002). Z is an instrument for the
// total effect of X on Y, given W, if X affects neither Z nor W, and given W
//   1. some path between Z and X is open, and
//   2. none between Z and Y is, once the arrows out of X are removed.
// In a linear model the effect is then cov(Z, Y | W) / cov(Z, X | W). The graph alone does not
// identify it.
//
// For each Z, W is the separator nearest to Y, which serves if any set of ancestors of Y and Z does
// (van der Zander, Textor and Liśkiewicz 2015). That takes O(n + m) for each candidate.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

struct Instrument {
  Node node;
  NodeSet given;

  bool operator==(const Instrument&) const = default;
};

/// In nodes and edges looked at. Candidates are tried from the nearest to x, until it is passed.
inline constexpr std::size_t kMostInstrumentWork = 5'000'000;

/// The instruments among the `usable` nodes of a DAG or ADMG, each with a minimal set of usable
/// nodes. Those with smaller sets come first, and among them those nearer to x.
std::vector<Instrument> find_instruments(const Graph& admg, Nodes usable, Node x, Node y);

}  // namespace sepset
