// Tetrad's covariance files: an optional `/covariance`, the sample size, the names, then the lower
// triangle or the whole matrix, a row to a line. Lines that start with `//` or `# ` are comments.
#pragma once

#include "sepset/data/given_covariance.hpp"
#include "sepset/io/text/records.hpp"
#include "sepset/run/context.hpp"

namespace sepset {

/// Half a unit of the last digit.
double rounding_of(std::string_view number);

/// Whether the text starts as only a covariance file does, whatever its name.
bool looks_like_covariance(const Text& text);

/// Warns that a knowledge block after the matrix is not used.
GivenCovariance parse_covariance(const Text& text, const Context& context = {});

}  // namespace sepset
