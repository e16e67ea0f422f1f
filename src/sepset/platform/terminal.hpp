// Whether a person is watching.
#pragma once

#include <cstdio>

namespace sepset {

bool is_terminal(std::FILE* stream);

}  // namespace sepset
