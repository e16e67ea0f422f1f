#include "sepset/io/render/dot_words.hpp"

#include <cmath>

namespace sepset {
namespace {

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// In units of the font's size, about as in DejaVu Sans.
double letter_width(char byte) {
  if ((byte & 0x80) != 0) return !starts_character(byte) ? 0 : (byte & 0xE0) == 0xE0 ? 1 : 0.7;
  if (std::string_view(" ijlI.,:;'").find(byte) != std::string_view::npos) return 0.33;
  if (std::string_view("frt()-").find(byte) != std::string_view::npos) return 0.42;
  if (std::string_view("mwMW%").find(byte) != std::string_view::npos) return 0.98;
  return byte >= 'A' && byte <= 'Z' ? 0.74 : 0.64;
}

// The colour mixed with white. Even without any support, it can be seen.
std::string paled(std::string_view colour, double support) {
  constexpr double kPalest = 0.22;
  const double strength = std::lerp(kPalest, 1, support * std::sqrt(support));
  std::string text = "#";
  for (std::size_t i = 1; i < colour.size(); i += 2) {
    const int level = std::stoi(std::string(colour.substr(i, 2)), nullptr, 16);
    text += fmt::format("{:02x}", std::lround(std::lerp(255, level, strength)));
  }
  return text;
}

}  // namespace

// Graphviz passes control characters on into SVG, where they are illegal.
std::string printable(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  std::string result;
  std::size_t characters = 0;
  for (const char c : text) {
    if (starts_character(c) && ++characters > kLongest) return result + "…";
    if (static_cast<unsigned char>(c) < ' ') {
      result += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::vector<std::string> wrapped(std::string_view text, double width, double font_size) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(' ', start), text.size());
    const std::string_view word = text.substr(start, end - start);
    if (lines.empty() || text_width(fmt::format("{} {}", lines.back(), word), font_size) > width) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
    start = end + 1;
  }
  return lines;
}

double text_width(std::string_view line, double font_size) {
  double width = 0;
  for (const char byte : line) width += letter_width(byte);
  return font_size * width;
}

// Graphviz reads backslash escapes and HTML entities in a label.
std::string dot_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '&') {
      result += "&amp;";
    } else if (c == '\n') {
      result += "\\n";
    } else {
      result.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
  }
  return result + '"';
}

std::string with_glyphs(std::string text) {
  constexpr std::pair<std::string_view, std::string_view> kGlyphs[] = {
      {"<->", "↔"}, {"->", "→"}, {"<-", "←"}, {"--", "—"}, {"@-@", "o—o"}, {"@", "o"}};
  for (const auto& [plain, glyph] : kGlyphs) {
    for (std::size_t i = 0; (i = text.find(plain, i)) != std::string::npos;) {
      text.replace(i, plain.size(), glyph);
    }
  }
  return text;
}

std::string default_looks(double font_size) {
  return fmt::format(
      "  node [fontname=Helvetica, fontsize={:g}, width=0.5, height=0.36, margin=\"0.06,0.04\", "
      "style=filled, fillcolor=white, color=\"#555555\", penwidth=0.8];\n"
      "  edge [fontname=Helvetica, fontsize={:g}];\n",
      font_size, edge_font_size(font_size));
}

std::string open_node(const Styling& styling, Node v) {
  const NodeStyle& node = styling.nodes[v];
  return fmt::format("  n{0} [label={1}, id=n{0}{2}", v, dot_string(node.label), node.attributes);
}

std::string area_attributes(std::string_view fill) {
  return fmt::format(R"(, shape=box, fillcolor="{0}", color="{0}")", fill);
}

std::string line_attributes(const Stroke& stroke) {
  return fmt::format("color=\"{}\", style={}, penwidth={:.2f}",
                     paled(stroke.colour, stroke.support), stroke.line, stroke.width);
}

std::string_view arrow_shape(Mark mark, Ends ends, const Stroke& stroke) {
  constexpr std::array kHeads = {"normal", "onormal", "vee", "normalnonetee", "normalnormal"};
  if (mark == Mark::head) return kHeads[static_cast<std::size_t>(stroke.head)];
  if (mark == Mark::circle) return "odot";
  return ends == kLine && stroke.head == Head::barred ? "tee" : "none";
}

std::string arrow_colour(const Stroke& stroke) {
  return stroke.head == Head::faint ? std::string(colour::kPaleGrey)
                                    : paled(stroke.colour, (1 + stroke.head_support) / 2);
}

double arrow_size(const Stroke& stroke) {
  constexpr std::array kSizes = {0.85, 0.95, 0.6, 0.7, 0.65};
  return stroke.head_scale * (kSizes[static_cast<std::size_t>(stroke.head)] + 0.11 * stroke.width);
}

}  // namespace sepset
