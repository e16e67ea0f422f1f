// Looks for columns and rows that would mislead a test or a score. It changes nothing.
#pragma once

#include "sepset/data/findings.hpp"
#include "sepset/data/moments.hpp"

namespace sepset {

void screen(const Dataset& data, const std::vector<Moments>& moments, Findings& findings,
            const Context& context = {});

}  // namespace sepset
