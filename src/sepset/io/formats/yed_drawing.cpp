#include "sepset/io/formats/yed_drawing.hpp"

#include "sepset/io/formats/line_pieces.hpp"

namespace sepset {
namespace {

// The prefix of the namespace is the file's choice.
bool has_local_name(pugi::xml_node element, std::string_view name) {
  const std::string_view full = element.name();
  return full.substr(full.find(':') + 1) == name;
}

Mark yed_mark(std::string_view shape) {
  constexpr std::array<std::string_view, 7> kHeads = {"standard", "delta",   "white_delta", "plain",
                                                      "short",    "concave", "convex"};
  if (shape == "none") return Mark::tail;
  if (shape == "circle" || shape == "transparent_circle") return Mark::circle;
  if (std::ranges::count(kHeads, shape) > 0) return Mark::head;
  fail("the shape '{}' is no mark of an edge; draw an arrowhead, a circle or none", shape);
}

}  // namespace

std::string yed_label(pugi::xml_node node) {
  const pugi::xml_node label = node.find_node([](pugi::xml_node element) {
    return has_local_name(element, "NodeLabel") && !trim(element.text().get()).empty();
  });
  std::vector<std::string> lines;
  for (std::string_view text = label.text().get(); !text.empty();) {
    if (const std::string_view line = take_line(text); !line.empty()) lines.emplace_back(line);
  }
  return join(lines, " ");
}

std::optional<Ends> yed_ends(pugi::xml_node edge) {
  const pugi::xml_node arrows =
      edge.find_node([](pugi::xml_node element) { return has_local_name(element, "Arrows"); });
  if (arrows.empty()) return std::nullopt;
  return Ends{yed_mark(arrows.attribute("source").as_string("none")),
              yed_mark(arrows.attribute("target").as_string("none"))};
}

}  // namespace sepset
