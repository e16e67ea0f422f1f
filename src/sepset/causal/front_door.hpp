// The front-door criterion (Pearl 1995), with covariates (Fulcher, Shpitser, Marealle and Tchetgen
// Tchetgen 2020). Mediators M and covariates W, none of which X affects, are a front door if
//   1. every directed path from X to Y has a node of M,
//   2. W blocks every back-door path from X to M, and
//   3. X and W block every back-door path from M to Y.
// Then P(y | do(x)) = sum_w P(w) sum_m P(m | x, w) sum_x' P(y | x', m, w) P(x' | w). In a linear
// model, regress each mediator on X and W, and Y on M, X and W; the effect is the sum over the
// mediators of the two coefficients' product.
//
// The search is that of Wienöbst, van der Zander and Liśkiewicz (2024), given all the covariates
// that could help. It takes O(n + m), and as much again for each covariate that it tries to drop.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

struct FrontDoor {
  NodeSet mediators;
  NodeSet covariates;
};

/// A front door among the `usable` nodes of a DAG or ADMG, if there is any. It has no covariates if
/// one without them exists. There is none if no directed path leads from x to y.
std::optional<FrontDoor> find_front_door(const Graph& admg, Nodes usable, Nodes x, Nodes y);

}  // namespace sepset
