#include "sepset/io/render/report.hpp"

#include <nlohmann/json.hpp>

#include "sepset/data/cells.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/learn/evidence/support.hpp"

namespace sepset {

extern const char* const kReportPage;  // made by cmake/report_page.cmake

namespace {

// Without a `<`, no text can end the script element that holds it.
std::string script_json(const nlohmann::ordered_json& json) {
  std::string text;
  for (const char c : json_line(json)) {
    if (c == '<') {
      text += "\\u003c";
    } else if (c != '\n') {
      text += c;
    }
  }
  return text;
}

std::optional<double> share_in(const Diagram& diagram, const Edge& edge, const std::string& key) {
  const std::string* share = diagram.attribute(edge, key);
  return share == nullptr ? std::nullopt : parse_number(*share);
}

Stability stability_of(const Diagram& diagram, const TimeSlices& time) {
  Stability stability;
  for (const Edge& edge : time.distinct_edges(diagram.graph)) {
    stability.add(share_in(diagram, edge, "joined").value_or(0),
                  share_in(diagram, edge, "head_support"),
                  diagram.attribute(edge, "assumed") != nullptr ||
                      diagram.attribute(edge, "reverse_ruled_out") != nullptr);
  }
  return stability;
}

}  // namespace

std::string format_report(const Diagram& diagram, const nlohmann::ordered_json& learned,
                          const nlohmann::ordered_json& advice, const PictureOptions& options) {
  const Styling styling = style_of(diagram, options);
  nlohmann::ordered_json picture = {{"title", styling.key.title},
                                    {"stable", stability_of(diagram, styling.time).describe()},
                                    {"advice", advice}};
  for (const Edge& edge : diagram.graph.edges()) {
    nlohmann::ordered_json& entry = picture["arrowheads"].emplace_back();
    if (const std::optional<double> share = share_in(diagram, edge, "head_support"))
      entry = {{"heads", *share}, {"doubtful", !is_stable(*share)}};
  }
  for (Node v = 0; v < diagram.graph.size() && !styling.time.empty(); ++v)
    picture["drawn_as"].push_back(styling.time.variable(v));
  if (!styling.time.empty()) picture["past"] = styling.time.past();
  if (is_drawable(diagram.graph)) {
    const PictureParts parts = draw_parts(diagram, styling);
    picture["svg"] = parts.graph;
    picture["key"] = parts.key;
  } else {
    picture["error"] = fmt::format("one takes at most {} edges", kMostDrawn);
  }
  std::string page = kReportPage;
  const auto fill = [&](std::string_view slot, const nlohmann::ordered_json& json) {
    page.replace(page.find(slot), slot.size(), script_json(json));
  };
  fill("<!--learned-->", learned);
  fill("<!--picture-->", picture);
  return page;
}

}  // namespace sepset
