// What gave each edge of a learned graph its marks, in plain words.
//
// For chain graphs that is the rule of orientation.hpp that placed each block. For PAGs it tells an
// unshielded collider from the marks that follow. Cost: one orientation of the member.
#pragma once

#include "sepset/learn/learn.hpp"

namespace sepset {

/// By pair, a phrase that can follow "Its direction is settled by". Edges that nothing oriented
/// have none.
std::map<Pair, std::string> mark_reasons(const Learned& learned);

}  // namespace sepset
