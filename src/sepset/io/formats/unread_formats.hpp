// Formats of graphs and networks that are not read. Once a text has failed to parse, the name of
// its format helps more than the place of the first fault.
#pragma once

#include <string_view>

namespace sepset {

/// Throws, naming the format and the remedy, if the text looks like one of them.
void refuse_unread_format(std::string_view text);

}  // namespace sepset
