#include "cli/graph_io.hpp"

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

const GraphFormat* chosen_format(const Invocation& call, const std::string& format_option) {
  const std::string path = call.text("--output").value_or("-");
  if (!call.has("--json") || path != "-") return &output_format(path, call.text(format_option));
  call.unused({format_option}, "with --json and no file for -o");
  return nullptr;
}

}  // namespace

Parameters graph_parameter(const std::string& name, const std::string& what) {
  return {{name, Arity::required, what + ": a file, - or statements such as \"A -> B; B -- C\""}};
}

Parameters from_parameter() {
  return {{"--from", Arity::optional, "Read graphs as " + readable_formats(), "FORMAT"}};
}

Parameters layout_parameter() {
  return {{"--layout-from", Arity::optional,
           "In a picture, put each node where the picture of this graph has it", "GRAPH"}};
}

Parameters question_parameters() {
  return from_parameter() + json_parameter() + output_parameter("Write the answer to a file");
}

Parameters graph_output_parameters(const std::string& format_option) {
  return output_parameter("Write the graph to a file, in the format of its extension") +
         Parameters{
             {format_option, Arity::optional, "Write it as " + writable_formats(), "FORMAT"}} +
         layout_parameter() + json_parameter();
}

GraphInput::GraphInput(const Invocation& call, const std::string& parameter)
    : diagram_(read_graph(call[parameter], call.text("--from"))),
      source_(graph_source(call[parameter])) {}

Model GraphInput::model() const {
  return naming_file(source_, [&] { return read_model(diagram_); });
}

Model GraphInput::observed_model() const {
  return naming_file(source_, [&] { return read_observed_model(diagram_); });
}

LayoutOption::LayoutOption(const Invocation& call, bool draws) {
  if (!draws) {
    call.unused({"--layout-from"}, "when no picture is written");
  } else if (call.has("--layout-from")) {
    const GraphInput source(call, "--layout-from");
    layout_ = naming_file(source.source(), [&] { return laid_out(source.diagram()); });
  }
}

Diagram LayoutOption::operator()(const Diagram& diagram) const {
  return layout_ ? with_layout(diagram, *layout_) : diagram;
}

GraphOutput::GraphOutput(const Invocation& call, const std::string& format_option)
    : call_(call),
      path_(call.text("--output").value_or("-")),
      prints_json_(call.has("--json")),
      format_(chosen_format(call, format_option)),
      layout_(call, format_ != nullptr && is_picture(format_->name)) {}

void GraphOutput::write(const Diagram& diagram, const nlohmann::ordered_json& extra) const {
  clear_progress();
  const bool writes_json = format_ != nullptr && format_->name == "json";
  std::string json;
  if (prints_json_ || writes_json) {
    nlohmann::ordered_json object = graph_json(diagram);
    if (!extra.empty()) object.update(extra);
    json = json_line(object);
  }
  if (layout_) {
    call_.write(path_, format_->write(layout_(diagram)));
  } else if (format_ != nullptr) {
    call_.write(path_, writes_json ? json : format_->write(diagram));
  }
  if (prints_json_) call_.write("-", json);
}

void GraphOutput::write(const Diagram& diagram) const { write(diagram, {}); }

std::optional<GraphClass> class_option(const Invocation& call) {
  if (!call.has("--class")) return std::nullopt;
  return kGraphClasses.parse(call["--class"]);
}

}  // namespace sepset::cli
