// Tetrad's knowledge files: tiers, and forbidden and required arrows, singly or in groups.
//
// Cost: linear in the text and in the pairs that it stands for, up to logarithms. Each pattern is
// matched against every name, without backtracking.
#pragma once

#include "sepset/graph/knowledge.hpp"
#include "sepset/io/text/records.hpp"

namespace sepset {

/// The limit on the pairs that patterns and groups stand for, counted with repeats.
inline constexpr std::size_t kMostKnowledgePairs = 5'000'000;

/// Whether the text starts with `/knowledge`, a section's name or a covariance matrix.
bool is_tetrad_knowledge(const Text& text, const Names& names);

KnowledgeSpec parse_tetrad_knowledge(const Text& text, const Names& names);

}  // namespace sepset
