// Warnings go to standard error, and are kept for the record of the run.
#pragma once

#include <string>
#include <vector>

namespace sepset::cli {

void give_warning(const std::string& message);

std::vector<std::string> warnings_given();

}  // namespace sepset::cli
