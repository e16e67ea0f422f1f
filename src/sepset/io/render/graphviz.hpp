// Graphviz's program `dot`, which is found on the PATH and run without a shell.
#pragma once

#include <string>
#include <string_view>

namespace sepset {

/// What it makes of the source in one of its output types, such as "svg". Throws if it fails.
std::string run_graphviz(const std::string& type, std::string_view source);

/// Throws, with what `dot` did as the end of the sentence.
[[noreturn]] void cannot_draw(std::string_view cause);

/// Throws, saying how to install it, unless `dot` runs.
void require_graphviz();

}  // namespace sepset
