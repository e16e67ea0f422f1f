#include "sepset/io/report.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/picture.hpp"

namespace sepset {

extern const char* const kReportPage;  // made by cmake/report_page.cmake

namespace {

// Without a `<`, no text can end the script element that holds it.
std::string script_json(const nlohmann::ordered_json& json) {
  std::string text;
  for (const char c : json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

std::string format_report(const Diagram& diagram, const nlohmann::ordered_json& learned) {
  const Styling styling = style_of(diagram);
  nlohmann::ordered_json picture = {{"title", styling.title}, {"key", styling.key}};
  try {
    const std::string svg = draw_without_key(diagram, styling);
    picture["svg"] = svg.substr(svg.find("<svg"));
  } catch (const Error& error) {
    picture["error"] = error.what();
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
