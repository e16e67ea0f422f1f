// `compare`: the accuracy of a learned graph against the true one.
#include "sepset/equivalence/compare.hpp"

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/render/picture.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kRow = "{:<10}{:>10}{:>8}{:>8}{:>9}{:>9}{:>9}\n";

std::string tally_row(std::string_view name, const Tally& tally) {
  const auto cell = [](std::optional<double> x) { return x ? fmt::format("{:.3f}", *x) : "-"; };
  return fmt::format(kRow, name, cell(tally.precision()), cell(tally.recall()), cell(tally.f1()),
                     tally.true_positives, tally.false_positives, tally.false_negatives);
}

Json tally_json(const Tally& tally) {
  const auto cell = [](std::optional<double> x) { return x ? Json(*x) : Json(); };
  return {{"precision", cell(tally.precision())},
          {"recall", cell(tally.recall())},
          {"f1", cell(tally.f1())},
          {"true_positives", tally.true_positives},
          {"false_positives", tally.false_positives},
          {"false_negatives", tally.false_negatives}};
}

// What the learned graph is held against, and the words and keys that say so.
struct Target {
  Diagram diagram;
  std::string description;
  Json json;
};

Target reduced_truth(const GraphInput& truth, const Diagram& learned,
                     std::optional<GraphClass> asked) {
  try {
    // Flagged nodes count as observed if the learned graph has them.
    const bool has_all = learned.graph.names() == truth.diagram().graph.names();
    const Model model = (has_all ? read_model : read_observed_model)(truth.diagram());
    const GraphClass family = asked ? *asked : comparison_class(model, learned.kind);
    return {essential_graph(model, family),
            fmt::format("the truth's essential graph in class {} (truth read as: {})",
                        kGraphClasses(family), model.reading),
            {{"class", kGraphClasses(family)}, {"reading", model.reading}}};
  } catch (const Error& error) {
    fail("{}; --raw compares the graphs as they are written", error.what());
  }
}

bool draws_difference(const Invocation& call) {
  return std::ranges::any_of(kPictureFormats, [&](std::string_view format) {
    return has_extension(call.text("--output").value_or(""), fmt::format(".{}", format));
  });
}

int run_compare(const Invocation& call) {
  const LayoutOption layout(call, draws_difference(call));
  const std::optional<GraphClass> asked = class_option(call);
  const GraphInput truth(call, "TRUE");
  const GraphInput learned(call, "LEARNED");
  if (call.has("--raw")) call.unused({"--class"}, "with --raw");
  Target target = naming_file(truth.source(), [&] {
    return call.has("--raw") ? Target{truth.diagram(), "the truth as written", {{"class", nullptr}}}
                             : reduced_truth(truth, learned.diagram(), asked);
  });
  Diagram scored = learned.diagram();
  if (!call.has("--raw"))
    scored = {scored.without_assumptions(), scored.kind, scored.attributes, scored.node_attributes};
  const Accuracy accuracy = compare(target.diagram, scored);
  std::string text = fmt::format(kRow, "", "precision", "recall", "F1", "found", "extra", "missed");
  for (const auto& [name, tally] : {std::pair{"adjacency", accuracy.adjacency},
                                    {"triplex", accuracy.triplex},
                                    {"arrowhead", accuracy.arrowhead}}) {
    text += tally_row(name, tally);
    target.json[name] = tally_json(tally);
  }
  target.json["shd"] = accuracy.shd;
  text += fmt::format("shd: {} (pairs whose edge differs)\nagainst {}\n", accuracy.shd,
                      target.description);
  if (draws_difference(call)) {
    target.diagram.take_node_attributes(truth.diagram());
    write_graph(layout(difference(target.diagram, scored)), call["--output"]);
    call.answer(text, target.json, "-");
  } else {
    call.answer(text, target.json);
  }
  return kYes;
}

}  // namespace

Command compare_command() {
  return {"compare", "Score a learned graph against the true one",
          graph_parameter("TRUE", "The true graph or BIF network") +
              graph_parameter("LEARNED", "The learned graph") +
              Parameters{{"--class", Arity::optional,
                          "Reduce TRUE within this class (default: that of LEARNED's header if "
                          "TRUE fits it, or else TRUE's own)",
                          "CLASS"},
                         {"--raw", Arity::flag, "Compare with TRUE as it is written"}} +
              question_parameters() + layout_parameter(),
          run_compare,
          "TRUE is first reduced to its essential graph, so a perfect learner scores perfectly. "
          "LEARNED is scored as written, less any assumed marks. `-o diff.svg` (or .png, .pdf, "
          ".dot) draws the "
          "missing, extra and changed edges."};
}

}  // namespace sepset::cli
