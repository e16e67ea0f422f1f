#include "sepset/api/drawing_options.hpp"

#include "sepset/data/cells.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::api {
namespace {

double inches_of(std::string_view option, const std::string& text) {
  constexpr std::pair<std::string_view, double> kPerInch[] = {
      {"mm", 25.4}, {"cm", 2.54}, {"in", 1}};
  for (const auto& [unit, per_inch] : kPerInch) {
    if (!text.ends_with(unit)) continue;
    const std::string_view number = std::string_view(text).substr(0, text.size() - unit.size());
    const double inches = parse_number(trim(number)).value_or(0) / per_inch;
    if (inches >= 0.39 && inches <= 197) return inches;
  }
  fail("{} takes a length from 1cm to 500cm with its unit, such as 170mm or 6.5in, not '{}'",
       option, text);
}

// Graphviz would take other bytes for another encoding.
std::vector<std::string> checked_text(const Value& value) {
  std::vector<std::string> words;
  for (const std::string& word : value.nonempty_list()) words.push_back(to_utf8(word));
  return words;
}

}  // namespace

const OptionTable<DrawingOptions>& DrawingOptions::table() {
  static const OptionTable<DrawingOptions> rows = {
      {{"--labels", Arity::list, "In a picture, show this text for the node", "NODE=TEXT"},
       [](auto& options, auto& value) { options.picture.labels = checked_text(value); }},
      {{"--node-groups", Arity::list,
        "Give each group of nodes a colour and shape: Mood=sad,tired or Stress=STR*",
        "GROUP=NODES"},
       [](auto& options, auto& value) { options.picture.node_groups = checked_text(value); }},
      {{"--thickness", Arity::optional,
        "What an edge's thickness shows: size, support or none (default: the first that is known)",
        "WHAT", words_of(kEdgeMeasures)},
       [](auto& options, auto& value) {
         options.picture.thickness = kEdgeMeasures.parse(value.text());
       }},
      {{"--edge-labels", Arity::optional, "The number on each edge: size, support or none", "WHAT",
        words_of(kEdgeMeasures)},
       [](auto& options, auto& value) {
         options.picture.edge_labels = kEdgeMeasures.parse(value.text());
       }},
      {{"--key", Arity::optional, "Where a picture has its key: below (default), right or none",
        "PLACE", words_of(kKeyPlaces)},
       [](auto& options, auto& value) { options.picture.key = kKeyPlaces.parse(value.text()); }},
      {{"--layout", Arity::optional, kLayouts.choices() + " (default: by the graph)", "LAYOUT",
        words_of(kLayouts)},
       [](auto& options, auto& value) { options.picture.layout = kLayouts.parse(value.text()); }},
      {{"--font-size", Arity::optional,
        fmt::format("The size of the names, before any scaling (default {})",
                    PictureOptions{}.font_size),
        "POINTS"},
       [](auto& options, auto& value) { options.picture.font_size = value.number(4, 72); }},
      {{"--width", Arity::optional, "Scale a picture to this width, such as 170mm or 6.5in",
        "LENGTH"},
       [](auto& options, auto& value) {
         options.picture.width = inches_of("--width", value.text());
       }},
      {{"--height", Arity::optional, "The same for the height; with both, it fits within them",
        "LENGTH"},
       [](auto& options, auto& value) {
         options.picture.height = inches_of("--height", value.text());
       }},
      {{"--dpi", Arity::optional,
        fmt::format("The pixels to an inch of a PNG file (default {})", kUsualDpi), "N"},
       [](auto& options, auto& value) { options.picture.dpi = value.integer(10, 2400); }},
  };
  return rows;
}

void DrawingOptions::warn_all_unused(std::string_view when, const Context& context) const {
  for (const auto& row : table()) warn_unused({row.option.name}, when, context);
}

}  // namespace sepset::api
