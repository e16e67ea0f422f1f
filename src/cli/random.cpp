#include "cli/commands.hpp"
#include "cli/graph_io.hpp"
#include "sepset/simulate/random_graph.hpp"

namespace sepset::cli {
namespace {

int run_random(const Invocation& call) {
  const GraphOutput output(call);
  const GraphClass family = kGraphClasses.parse(call["--class"]);
  const auto nodes = call.integer("--nodes", 1, DiagramBuilder::kMostNodes).value();
  const double degree = call.number("--degree", 0, DiagramBuilder::kMostNodes).value();
  Random random(call.context().seed);
  output.write(
      {random_graph(family, static_cast<Node>(nodes), degree, random), member_kind(family)});
  return kYes;
}

}  // namespace

Command random_command() {
  const Parameters shape = {
      {"--class", Arity::required, "One of " + kGraphClasses.choices(), "CLASS"},
      {"--nodes", Arity::required, "The number of nodes", "N"},
      {"--degree", Arity::required, "The average number of edges at a node", "D"}};
  return {"random", "Draw a random graph of a class",
          shape + seed_parameter() + graph_output_parameters(), run_random};
}

}  // namespace sepset::cli
