#include "sepset/api/output.hpp"

#include "sepset/api/adjustment.hpp"
#include "sepset/api/report_advice.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/annotations.hpp"
#include "sepset/io/render/differences.hpp"
#include "sepset/io/render/node_styles.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/render/report.hpp"

namespace sepset::api {
namespace {

void warn_of_no_picture(const GraphDestination& destination, const Context& context) {
  constexpr std::string_view kWhen = "when no picture is written";
  if (destination.layout_from) context.warn(fmt::format("--layout-from has no effect {}", kWhen));
  destination.drawing.warn_all_unused(kWhen, context);
}

bool names_picture(const std::string& path) {
  return std::ranges::any_of(kPictureFormats, [&](std::string_view picture) {
    return has_extension(path, fmt::format(".{}", picture));
  });
}

}  // namespace

void require_text_file(const std::string& path) {
  for (const std::string_view extension : {".svg", ".png", ".pdf", ".html", ".dot", ".graphml"}) {
    if (has_extension(path, extension))
      fail("this command cannot write {} files; choose another name for the output", extension);
  }
}

void save_answer(const Result& answer, const std::string& path, bool as_json) {
  require_text_file(path);
  write_file(path,
             as_json || has_extension(path, ".json") ? json_line(answer.json()) : answer.text());
}

bool GraphDestination::names_report() const { return !format && has_extension(path, ".html"); }

GraphWriter::GraphWriter(const GraphDestination& destination, bool may_report,
                         const Context& context)
    : path_(destination.path),
      format_(may_report && destination.names_report() ? nullptr
                                                       : &output_format(path_, destination.format)),
      options_(destination.drawing.picture),
      context_(context) {
  const DrawingOptions& drawing = destination.drawing;
  if (!draws()) {
    warn_of_no_picture(destination, context);
  } else if (writes_report()) {
    require_graphviz();
    drawing.warn_unused({"--key", "--width", "--height", "--dpi"}, "in a report", context);
  } else if (format_->name != "png") {
    drawing.warn_unused({"--dpi"}, "except in a PNG file", context);
  }
  const std::optional<GraphHandle>& source = destination.layout_from;
  if (!source || !draws()) return;
  layout_ = source->naming_source([&] { return laid_out(source->drawn(), options_); });
  options_.layout.reset();
}

bool GraphWriter::draws() const { return writes_report() || is_picture(format_->name); }

Diagram GraphWriter::drawn(const GraphResult& result, const Json& json) const {
  Diagram diagram = with_annotations(result.graph.drawn(), annotations_of(json));
  return layout_ ? with_layout(std::move(diagram), *layout_) : diagram;
}

std::string GraphWriter::content(const GraphResult& result) const {
  if (!draws())
    return format_->name == "json" ? json_line(result.json())
                                   : format_->write(result.graph.diagram());
  const Json json = result.json();
  if (writes_report())
    return format_report(drawn(result, json), json, advice_for_each_pair(result.graph), options_);
  return draw(drawn(result, json), std::string(format_->name), options_, context_);
}

Json GraphWriter::strokes(const GraphResult& result) const {
  return Json::parse(draw(drawn(result, result.json()), "json", options_, context_));
}

void GraphWriter::require_room(const Names& names) const {
  if (draws()) check_node_options(names, options_);
  if (!writes_report() || names.all().size() <= kMostDrawn) return;
  fail("a report draws at most {} nodes, and there are {}; choose fewer, or write a .json file",
       kMostDrawn, names.size());
}

AnswerWriter::AnswerWriter(const GraphDestination& destination, const Context& context)
    : path_(destination.path) {
  if (names_picture(path_)) {
    picture_.emplace(destination, false, context);
  } else {
    warn_of_no_picture(destination, context);
  }
}

void AnswerWriter::save(const CompareAnswer& answer) const {
  if (!picture_) return save_answer(answer, path_);
  picture_->save(GraphResult(GraphHandle(difference(answer.truth, answer.learned))));
}

void AnswerWriter::save(const AdjustAnswer& answer) const {
  if (!picture_) return save_answer(answer, path_);
  picture_->save(GraphResult(answer.marked_graph()));
}

StoredResult::StoredResult(std::string_view text)
    : GraphResult(GraphHandle(parse_graph_json(text))), stored(Json::parse(text)) {}

}  // namespace sepset::api
