#include "support/graphs.hpp"

#include "sepset/io/graph_text.hpp"

namespace sepset {

Graph graph_of(std::string_view text) { return parse_graph_text(text).graph; }

std::ostream& operator<<(std::ostream& out, const Graph& graph) {
  for (const char c : format_graph_text({graph})) out << (c == '\n' ? "; " : std::string(1, c));
  return out;
}

std::ostream& operator<<(std::ostream& out, GraphClass family) {
  return out << kGraphClasses(family);
}

}  // namespace sepset
