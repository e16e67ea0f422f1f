// The looks that a picture can give to edges and nodes, and the rows of the key that explain them.
// Every distinction shows in grey too: in a line's style, its ends or a node's shape. The colours
// are from Okabe and Ito's palette for colour-blind readers.
#pragma once

#include "sepset/graph/graph.hpp"

namespace sepset {

namespace colour {
inline constexpr std::string_view kBlack = "#000000";
inline constexpr std::string_view kInk = "#333333";
inline constexpr std::string_view kGrey = "#8c8c8c";
inline constexpr std::string_view kPaleGrey = "#bebebe";
inline constexpr std::string_view kBlue = "#0072b2";
inline constexpr std::string_view kVermilion = "#d55e00";
inline constexpr std::string_view kBand = "#f1f1f1";
inline constexpr std::string_view kBlock = "#fbf3d5";
}  // namespace colour

enum class Head : std::uint8_t { filled, hollow, faint, barred, doubled };

struct Stroke {
  std::string_view colour = colour::kInk;
  std::string_view line = "solid";  ///< In Graphviz's words.
  Head head = Head::filled;
  double width = 1;
  /// From 0 to 1. With less, the line or the heads are paler.
  double support = 1;
  double head_support = 1;
  double head_scale = 1;
};

/// An edge, or else a node with these attributes of Graphviz's.
struct KeySample {
  std::optional<Ends> ends = {};
  Stroke stroke = {};
  std::string node = {};
  std::string caption = {};
};

struct KeyRow {
  /// In words, for a key that has no drawings. A row without samples always shows it.
  std::string look;
  std::string meaning;
  /// One without a caption stands before the meaning. Others follow it, as a scale does.
  std::vector<KeySample> samples = {};
  bool names_ends = false;  ///< The meaning calls the sample's nodes A and B.
};

struct Key {
  std::string title;
  std::string remark;
  std::vector<KeyRow> rows;

  /// Unless it has a row with that look.
  void add(KeyRow row) {
    if (std::ranges::count(rows, row.look, &KeyRow::look) == 0) rows.push_back(std::move(row));
  }
  void add(std::string_view look, std::string_view meaning, Ends ends, const Stroke& stroke) {
    add({std::string(look), std::string(meaning), {{ends, stroke}}});
  }
};

}  // namespace sepset
