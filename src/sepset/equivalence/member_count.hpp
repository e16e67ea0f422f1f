// Counts the members of a class of chain graphs or MAGs without listing them.
//
// Each edge has a set of possible types, which pairs of edges at a node and triangles narrow. Two
// undecided edges depend on each other only through a condition at a node that can still fail, or
// by lying on cycles that can still be followed forwards: every forbidden cycle and every inducing
// path, with its paths to the ends, lies in one strong component of the possible arcs, and has no
// leaf. Discriminating paths add nothing, since a MAG with the PAG's marks and unshielded colliders
// has the same colliders with order (Ali, Richardson and Spirtes 2009).
//
// So the count is a product over groups of dependent edges, and within a group a sum over the types
// of one edge, after which the group may split again. Cost: exponential in the largest group.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "sepset/equivalence/member_search.hpp"

namespace sepset {

using MemberCount = boost::multiprecision::cpp_int;

/// `spend` is as in MemberSearch::run. It must throw at some limit, which also bounds the depth of
/// the recursion.
MemberCount count_by_groups(const Graph& member, GraphClass family, bool selection,
                            const std::function<void(std::size_t)>& spend);

}  // namespace sepset
