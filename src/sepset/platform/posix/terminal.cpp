#include "sepset/platform/terminal.hpp"

#include <unistd.h>

namespace sepset {

void prepare_terminal() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace sepset
