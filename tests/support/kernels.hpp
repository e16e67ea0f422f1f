// Tests of code that runs on the vector kernels.
#pragma once

#include <gtest/gtest.h>

#include "sepset/kernels/kernels.hpp"

namespace sepset {

/// Runs a check with each instruction set that both the build and the machine have, down to scalar.
template <class Check>
void on_every_target(const Check& check) {
  const std::vector<const kernels::Target*> targets = kernels::supported_targets();
  for (const kernels::Target* target : targets) {
    kernels::active() = target;
    SCOPED_TRACE(target->name);
    check();
  }
  kernels::active() = targets.front();
}

}  // namespace sepset
