// A learned graph and its evidence as one web page that needs no other file. The page's HTML, style
// and script are in report_page/. The script builds all but the picture from the JSON, as text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sepset/graph/diagram.hpp"
#include "sepset/io/render/picture_options.hpp"

namespace sepset {

/// `learned` is the JSON of `learn`; the page shows whatever evidence it holds. `advice` says what
/// to adjust for, pair by pair. If the graph is too large to draw, the page says so in place of the
/// picture. Throws if Graphviz fails.
std::string format_report(const Diagram& diagram, const nlohmann::ordered_json& learned,
                          const nlohmann::ordered_json& advice, const PictureOptions& options);

}  // namespace sepset
