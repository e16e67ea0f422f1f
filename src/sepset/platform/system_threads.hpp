// What threads.cpp asks of the operating system.
#pragma once

namespace sepset {

/// The processors that this process may run on; at least 1.
int usable_processors();

/// From now on, the child of a fork first calls `handler`. False if that could not be arranged.
bool call_in_forked_child(void (*handler)());

}  // namespace sepset
