// Text, strokes and nodes in the words of Graphviz's DOT language.
#pragma once

#include "sepset/io/render/styling.hpp"

namespace sepset {

inline constexpr double kPointsPerInch = 72;

/// The first 200 characters of a user's text, with control characters spelled out, as in `\x0a`.
std::string printable(std::string_view text);

/// Lines of at most so many points, broken at spaces. A longer word has a line to itself.
std::vector<std::string> wrapped(std::string_view text, double width, double font_size);

/// Bold text is wider by this factor.
inline constexpr double kBoldWidth = 1.14;

/// In points. A little too much for Helvetica, since wider fonts often stand in for it.
double text_width(std::string_view line, double font_size);

/// Printable text and line ends as a string that Graphviz shows as it is.
std::string dot_string(std::string_view text);

/// Edge symbols as they are drawn, such as → for `->`. Only for fixed wording.
std::string with_glyphs(std::string text);

/// The size of the labels of edges, where the names have this one.
inline double edge_font_size(double font_size) { return 0.85 * font_size; }

/// The statements that set the fonts and the usual look of nodes.
std::string default_looks(double font_size);

/// The statement of a node, without its end: `n3 [label="A", id=n3`.
std::string open_node(const Styling& styling, Node v);

/// Attributes, each after a comma, that make a node a shaded area.
std::string area_attributes(std::string_view fill);

/// A line's colour, style and width.
std::string line_attributes(const Stroke& stroke);

/// The shape that a mark has at an end of this stroke, or "none".
std::string_view arrow_shape(Mark mark, Ends ends, const Stroke& stroke);
std::string arrow_colour(const Stroke& stroke);
/// As Graphviz's `arrowsize`.
double arrow_size(const Stroke& stroke);

}  // namespace sepset
