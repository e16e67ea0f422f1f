// The terminal, if a person is watching one.
#pragma once

#include <cstdio>

namespace sepset {

/// Makes the terminal of Windows show UTF-8 until the program ends. Only `main` should call it.
void prepare_terminal();

/// Whether the stream goes to a terminal that can erase a line.
bool is_terminal(std::FILE* stream);

}  // namespace sepset
