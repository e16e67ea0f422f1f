// What the marks of a diagram mean, in the words that pictures and summaries share. Readers take
// arrows for causes, and in an essential graph they only say what all equivalent graphs rule out.
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

/// What `A -> B` means where it is certain.
inline constexpr std::string_view kPredictor = "A is a predictor in the regression for B";

struct MarkKey {
  std::string title;   ///< The class, spelled out.
  std::string remark;  ///< How to read the marks, if that needs saying.
  /// One for each edge type that occurs. The meaning calls the edge's nodes A and B.
  std::vector<std::pair<Ends, std::string>> entries;
  /// Whether an arrow may be an edge of another type in some member of the class.
  bool arrows_may_vary = false;
};

/// A chain graph counts as an essential graph unless it is legal and differs from its own, once
/// assumed marks are taken back. A diagram without a kind has only a title.
MarkKey mark_key(const Diagram& diagram);

/// The key as lines of text.
std::string format_mark_key(const Diagram& diagram);

}  // namespace sepset
