#include "sepset/api/simulation.hpp"

#include "sepset/api/output.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/io/formats/bif.hpp"
#include "sepset/io/formats/simulated_table.hpp"
#include "sepset/io/text/decode.hpp"
#include "sepset/simulate/categorical.hpp"
#include "sepset/simulate/weights.hpp"

namespace sepset::api {
namespace {

// Apart from each other, and from the stream with which `random_graph` may have drawn the graph.
constexpr std::uint64_t kParameterStream = 1;
constexpr std::uint64_t kRowStream = 2;

constexpr std::int64_t kMostSimulatedRows = 1'000'000'000;

// Keeps the weights that the model can take, and warns of the others.
EdgeWeights usable_weights(const GraphHandle& graph, bool gaussian, const Context& context) {
  EdgeWeights weights = graph.naming_source([&] { return edge_weights(graph.diagram()); });
  const Graph& member = graph.model().graph;
  std::vector<std::string> unread;
  std::erase_if(weights, [&](const auto& entry) {
    const Edge& edge = entry.first;
    const bool usable =
        gaussian && GaussianModel::takes_weight(edge.ends) &&
        std::ranges::binary_search(member.links(edge.from), Link{edge.to, edge.ends});
    if (!usable) unread.push_back(member.describe(edge));
    return !usable;
  });
  if (!unread.empty()) {
    context.warn(fmt::format(
        "`beta` is read only for Gaussian data, on -> and <-> edges; these edges get random "
        "parameters: {}",
        listing(unread)));
  }
  return weights;
}

std::variant<Network, GaussianModel> with_parameters(const GraphHandle& graph,
                                                     std::optional<std::size_t> levels,
                                                     const Context& context) {
  const Graph& member = graph.model().graph;
  if (!graph.selected().empty()) {
    context.warn("rows are drawn without selection on " +
                 listing(graph.names().of(graph.selected())));
  }
  const EdgeWeights weights = usable_weights(graph, !levels, context);
  Random random(context.seed, kParameterStream);
  if (!levels) return GaussianModel(member, random, weights);
  return random_categorical_model(member, *levels, random);
}

}  // namespace

SimulationSource read_simulation_source(const std::string& argument, const GraphReading& reading) {
  if (reading.format ? lowercase(*reading.format) != "bif" : !has_extension(argument, ".bif"))
    return GraphHandle::read(argument, reading);
  const std::string bytes = read_file(argument);
  return naming_file(
      argument, [&] { return parse_bif(decode(bytes, reading.encoding, "--graph-encoding")); });
}

const OptionTable<SimulateOptions>& SimulateOptions::table() {
  static const OptionTable<SimulateOptions> rows = {
      {{"--rows", Arity::required, "The number of rows", "N"},
       [](auto& options, auto& value) { options.rows = value.integer(1, kMostSimulatedRows); }},
      {{"--hide", Arity::list, "Nodes to leave out, besides those flagged latent", "NODE"},
       [](auto& options, auto& value) { options.hide = value.list(); }},
      {{"--levels", Arity::optional, "Draw categories with this many levels from a graph", "K"},
       [](auto& options, auto& value) {
         options.levels = value.integer(2, Network::kMostLevels);
       }}};
  return rows;
}

Simulation::Simulation(SimulationSource source, const SimulateOptions& options,
                       const Context& context)
    : rows_(options.rows), seed_(context.seed) {
  if (const GraphHandle* graph = std::get_if<GraphHandle>(&source)) {
    model_ = with_parameters(*graph, options.levels, context);
    const Names& own = graph->model().graph.names();
    const NodeSet added = subtract(all_nodes(names().size()), all_nodes(own.size()));
    hidden_ = unite(unite(graph->latent(), own.at(options.hide)), added);
  } else {
    if (options.levels)
      context.warn("--levels has no effect on a network, which has its own levels");
    model_ = std::get<Network>(std::move(source));
    hidden_ = names().at(options.hide);
  }
  if (std::ssize(hidden_) == names().size())
    fail("no column is left to draw; the model needs a node that is not hidden");
}

const Names& Simulation::names() const {
  const Network* network = std::get_if<Network>(&model_);
  return network != nullptr ? network->graph.names() : std::get<GaussianModel>(model_).names();
}

Dataset Simulation::sample(const Context& context) const {
  Random random(seed_, kRowStream);
  Dataset data = std::visit(
      [&](const auto& model) { return sepset::sample(model, rows_, random, context); }, model_);
  if (hidden_.empty()) return data;
  return select_variables(data, subtract(all_nodes(data.size()), hidden_));
}

void Simulation::save(const std::string& path, const Context& context) const {
  if (has_extension(path, ".json"))
    fail("simulate writes a table, not JSON; name a .csv or .tsv file");
  require_text_file(path);
  const SimulatedTable table{rows_, hidden_, has_extension(path, ".tsv") ? '\t' : ','};
  Random random(seed_, kRowStream);
  write_file(path, [&](const Sink& sink) {
    std::visit([&](const auto& model) { write_sample(model, table, random, sink, context); },
               model_);
  });
}

}  // namespace sepset::api
