#include "sepset/api/parametrizing.hpp"

#include "sepset/equivalence/reduced_sets.hpp"
#include "sepset/io/results/imset_report.hpp"

namespace sepset::api {
namespace {

template <class Options>
OptionRow<Options> max_size_row(std::string_view what) {
  return {{"--max-size", Arity::optional, fmt::format("Only {} of at most K nodes", what), "K"},
          [](Options& options, const Value& value) {
            options.max_size = value.integer(1, DiagramBuilder::kMostNodes);
          }};
}

}  // namespace

const OptionTable<HeadsOptions>& HeadsOptions::table() {
  static const OptionTable<HeadsOptions> rows = {max_size_row<HeadsOptions>("heads")};
  return rows;
}

List<HeadAndTail> heads(const GraphHandle& graph, const HeadsOptions& options,
                        const Context& /*context*/) {
  const auto model = std::make_shared<const Model>(with_heads(graph.observed_model()));
  const auto for_each = [model, options](const List<HeadAndTail>::Visit& visit, const Context&) {
    for_each_head(model->graph, options.max_size, [&](const NodeSet& head, const NodeSet& tail) {
      visit({head, tail});
    });
  };
  return {for_each,
          model->graph.names(),
          model->reading,
          {{"reading", model->reading}},
          "heads",
          [](const Names& names, const HeadAndTail& item) {
            return fmt::format("head {}, tail {}\n", names.braced(item.head),
                               names.braced(item.tail));
          },
          [](const Names& names, const HeadAndTail& item) {
            return Json{{"head", names.of(item.head)}, {"tail", names.of(item.tail)}};
          }};
}

const OptionTable<SetsOptions>& SetsOptions::table() {
  static const OptionTable<SetsOptions> rows = {
      max_size_row<SetsOptions>("sets"),
      {{"--reduced", Arity::flag,
        "Only those of two or three nodes with one or two edges in the MAG"},
       [](auto& options, auto&) { options.reduced = true; }}};
  return rows;
}

List<NodeSet> sets(const GraphHandle& graph, const SetsOptions& options,
                   const Context& /*context*/) {
  const auto model = std::make_shared<const Model>(with_heads(graph.observed_model()));
  const auto for_each = [model, options](const List<NodeSet>::Visit& visit, const Context&) {
    if (!options.reduced) return for_each_parametrizing_set(model->graph, options.max_size, visit);
    for (const NodeSet& set : reduced_sets(as_mag(*model))) {
      if (set.size() <= options.max_size) visit(set);
    }
  };
  return {for_each,
          model->graph.names(),
          model->reading,
          {{"reading", model->reading}},
          "sets",
          [](const Names& names, const NodeSet& set) { return names.braced(set) + "\n"; },
          [](const Names& names, const NodeSet& set) { return Json(names.of(set)); }};
}

std::string ImsetAnswer::text() const { return format_imset(names, imset) + read_as(reading); }

Json ImsetAnswer::json() const {
  Json json = imset_json(names, imset);
  json["reading"] = reading;
  return json;
}

ImsetAnswer imset(const GraphHandle& graph, const NoOptions& /*options*/,
                  const Context& /*context*/) {
  const Model model = with_heads(graph.observed_model());
  ImsetAnswer answer;
  answer.names = model.graph.names();
  answer.imset = analyse_imset(model.graph);
  answer.reading = model.reading;
  return answer;
}

}  // namespace sepset::api
