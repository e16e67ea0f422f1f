#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "cli/terminal.hpp"
#include "sepset/io/formats/bif.hpp"
#include "sepset/io/formats/simulated_table.hpp"

namespace sepset::cli {
namespace {

// Apart from each other, and from the stream with which `random` may have drawn the graph.
constexpr std::uint64_t kParameterStream = 1;
constexpr std::uint64_t kRowStream = 2;

template <class Source>
void write_simulated(const Invocation& call, const Source& source, const SimulatedTable& table) {
  Random random(call.context().seed, kRowStream);
  call.write(call.text("--output").value_or("-"),
             [&](const Sink& sink) { write_sample(source, table, random, sink, call.context()); });
  clear_progress();
}

void simulate_network(const Invocation& call, SimulatedTable table) {
  call.unused({"--levels"}, "on a network, which has its own levels");
  const std::string& path = call["MODEL"];
  const std::string bytes = read_file(path);
  const Network network = naming_file(path, [&] { return parse_bif(to_utf8(bytes)); });
  table.hidden = network.graph.names().at(call.list("--hide"));
  write_simulated(call, network, table);
}

void simulate_graph(const Invocation& call, SimulatedTable table) {
  const GraphInput input(call, "MODEL");
  const Graph graph = input.model().graph;
  table.hidden = unite(graph.names().at(call.list("--hide")), input.diagram().flagged("latent"));
  if (const NodeSet selected = input.diagram().flagged("selected"); !selected.empty()) {
    call.context().warn("rows are drawn without selection on " +
                        listing(graph.names().of(selected)));
  }
  Random random(call.context().seed, kParameterStream);
  const std::size_t levels = call.integer("--levels", 2, Network::kMostLevels).value_or(0);
  if (levels == 0) return write_simulated(call, GaussianModel(graph, random), table);
  if (const auto violation = find_violation(graph, GraphClass::dag)) {
    fail("--levels needs a DAG, and the graph has {}; leave it out to draw Gaussian data",
         violation->reason);
  }
  write_simulated(call, random_network(graph, {levels, levels}, random), table);
}

int run_simulate(const Invocation& call) {
  SimulatedTable table;
  table.rows = call.integer("--rows", 1, 1'000'000'000).value();
  if (call.wants_json()) fail("simulate writes a table, not JSON; name a .csv or .tsv file for -o");
  if (has_extension(call.text_output(), ".tsv")) table.delimiter = '\t';
  const auto format = call.text("--from");
  if (format ? lowercase(*format) == "bif" : has_extension(call["MODEL"], ".bif")) {
    simulate_network(call, table);
  } else {
    simulate_graph(call, table);
  }
  return kYes;
}

}  // namespace

Command simulate_command() {
  const Parameters table = {
      {"--rows", Arity::required, "The number of rows", "N"},
      {"--hide", Arity::list, "Nodes to leave out, besides those flagged latent", "NODE"},
      {"--levels", Arity::optional, "Draw categories with this many levels from a DAG", "K"}};
  return {"simulate", "Draw a table from a BIF network, or Gaussian data from a graph",
          graph_parameter("MODEL", "A .bif network or a graph") + table + seed_parameter() +
              from_parameter() +
              output_parameter("Write the table to a file, with tabs if it ends in .tsv"),
          run_simulate, "A graph gets random parameters, which follow --seed."};
}

}  // namespace sepset::cli
