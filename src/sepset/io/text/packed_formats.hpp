// Compressed files, archives and workbooks that are not read, known by their first bytes.
#pragma once

#include <string_view>

namespace sepset {

/// Throws, naming the format and the remedy, if the bytes are in one of them.
void refuse_packed_format(std::string_view bytes);

}  // namespace sepset
