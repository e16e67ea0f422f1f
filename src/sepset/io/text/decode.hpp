// The text of a graph, network or knowledge file, whose encoding has an option of its own.
#pragma once

#include <string>
#include <string_view>

namespace sepset {

/// The bytes as UTF-8. An empty `encoding` is UTF-8. Throws, naming the line and the option that
/// sets the encoding, at bytes that are not text in it.
std::string decode(std::string_view bytes, const std::string& encoding, std::string_view option);

}  // namespace sepset
