#include "sepset/api/output.hpp"

#include "sepset/api/adjustment.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/render/report.hpp"

namespace sepset::api {
namespace {

constexpr const char* kUnusedLayout = "--layout-from has no effect when no picture is written";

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
      format_(may_report && destination.names_report()
                  ? nullptr
                  : &output_format(path_, destination.format)) {
  if (writes_report()) require_graphviz();
  const std::optional<GraphHandle>& source = destination.layout_from;
  if (!source) return;
  if (writes_report() || is_picture(format_->name)) {
    layout_ = source->naming_source([&] { return laid_out(source->diagram()); });
  } else {
    context.warn(kUnusedLayout);
  }
}

std::string GraphWriter::content(const GraphResult& result) const {
  const auto write = [&](const Diagram& diagram) {
    if (writes_report())
      return format_report(diagram, result.json(), advice_for_each_pair(result.graph));
    return format_->name == "json" ? json_line(result.json()) : format_->write(diagram);
  };
  const Diagram& diagram = result.graph.diagram();
  return layout_ ? write(with_layout(diagram, *layout_)) : write(diagram);
}

void GraphWriter::require_room(const Names& names) const {
  if (!writes_report() || names.all().size() <= kMostDrawn) return;
  fail("a report draws at most {} nodes, and there are {}; choose fewer, or write a .json file",
       kMostDrawn, names.size());
}

AnswerWriter::AnswerWriter(const GraphDestination& destination, const Context& context)
    : path_(destination.path) {
  if (names_picture(path_)) {
    picture_.emplace(destination, false, context);
  } else if (destination.layout_from) {
    context.warn(kUnusedLayout);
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
