// The gzip format, by zlib's `inflate`. Its `gzread` would end without an error at a member whose
// start is damaged, and so pass off the members before it as the whole file.
#pragma once

#include <string>
#include <string_view>

namespace sepset {

bool is_gzip(std::string_view bytes);

/// The content of all members, which zero bytes may follow. Throws if any is cut short or damaged,
/// or past a limit on size.
std::string gunzip(std::string_view bytes);

}  // namespace sepset
