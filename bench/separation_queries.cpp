// Usage: separation_queries GRAPH QUERIES
// Each line of QUERIES has the node numbers of x, y and the given set. For each, this prints
// whether x and y are separated, the seconds that took, and the seconds of a search for all that x
// reaches.
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "sepset/base/error.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/io/graph_file.hpp"

namespace {

using namespace sepset;

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void answer(const Graph& graph, const std::string& line) {
  std::istringstream numbers(line);
  Node x = 0;
  Node y = 0;
  numbers >> x >> y;
  const NodeSet given(std::istream_iterator<Node>(numbers), {});
  const double start = processor_seconds();
  const bool verdict = separated(graph, x, y, given);
  const double middle = processor_seconds();
  connected_to(graph, x, given);
  const double end = processor_seconds();
  std::cout << verdict << ' ' << middle - start << ' ' << end - middle << '\n';
}

}  // namespace

int main(int count, char** words) try {
  if (count != 3) fail("usage: separation_queries GRAPH QUERIES");
  const Graph graph = read_graph(words[1], {}).graph;
  std::ifstream queries(words[2]);
  for (std::string line; std::getline(queries, line);) answer(graph, line);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
