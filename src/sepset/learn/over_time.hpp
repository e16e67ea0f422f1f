// The graph of a time series. A search finds only the edges into and within the present, with the
// past as given (graph/time_slices.hpp). The process is taken to be the same at every step, so the
// result repeats them in the past, as Tetrad does: `X:1 -> Y` brings `X:2 -> Y:1`.
//
// Some marks of that graph follow from the order of time, and not from its own separations. Such
// an edge gets the attribute `learned`, as one does that knowledge has changed. So the diagram
// reads back as a legal class, and commands take a member whose arrows point forwards.
//
// Cost: one essential graph of the repeated member.
#pragma once

#include "sepset/graph/time_slices.hpp"
#include "sepset/learn/learn.hpp"

namespace sepset {

/// Changes the diagram, and gives it the attribute `lags`. The member stays without the repeats.
void repeat_over_time(const TimeSlices& slices, Learned& learned);

}  // namespace sepset
