// Asks a chain graph whether A and C are separated, first given nothing and then given B.
#include <iostream>
#include <sepset/graph/separation.hpp>
#include <sepset/io/graph_text.hpp>

int main() {
  const sepset::Graph graph = sepset::parse_graph_text("A -> B; B -- C").graph;
  const sepset::Names& names = graph.names();
  const sepset::NodeSet a{names.at("A")};
  const sepset::NodeSet c{names.at("C")};
  for (const sepset::NodeSet& given : {sepset::NodeSet{}, sepset::NodeSet{names.at("B")}}) {
    const sepset::Path path = sepset::open_path(graph, a, c, given);
    std::cout << "given " << names.braced(given) << ": "
              << (path.empty() ? "separated" : graph.describe(path)) << '\n';
  }
}
