#include "sepset/io/formats/tetrad_graph.hpp"

#include "sepset/io/formats/format_limits.hpp"

namespace sepset {
namespace {

constexpr std::string_view kNodesHeading = "Graph Nodes:";
constexpr std::string_view kEdgesHeading = "Graph Edges:";

// Removes and returns what stands before the first of the separators.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::optional<Mark> parse_mark(char c, char head) {
  if (c == '-') return Mark::tail;
  if (c == 'o') return Mark::circle;
  return c == head ? std::optional(Mark::head) : std::nullopt;
}

std::optional<Ends> parse_operator(std::string_view word) {
  if (word.size() != 3 || word[1] != '-') return std::nullopt;
  const auto left = parse_mark(word[0], '<');
  const auto right = parse_mark(word[2], '>');
  return left && right ? std::optional(Ends{*left, *right}) : std::nullopt;
}

char mark_character(Mark mark, char head) {
  if (mark == Mark::head) return head;
  return mark == Mark::tail ? '-' : 'o';
}

bool is_enclosed(std::string_view name, std::string_view brackets) {
  return name.starts_with(brackets[0]) && name.ends_with(brackets[1]);
}

std::vector<std::string> tetrad_nodes(const Diagram& diagram) {
  require_names_without(diagram.graph.names(), " ;,", "tetrad");
  std::vector<std::string> nodes = diagram.graph.names().all();
  for (const std::string& name : nodes) {
    if (is_enclosed(name, "()") || is_enclosed(name, "[]")) {
      cannot_hold("tetrad", fmt::format("the brackets round the name '{}'", name));
    }
  }
  const NodeSet latent = diagram.flagged("latent");
  for (const Node v : diagram.flagged("selected")) {
    if (contains(latent, v)) cannot_hold("tetrad", nodes[v] + " as both latent and selected");
    nodes[v] = fmt::format("[{}]", nodes[v]);
  }
  for (const Node v : latent) nodes[v] = fmt::format("({})", nodes[v]);
  return nodes;
}

class TetradReader {
 public:
  void read_line(std::string_view line) {
    if (line.starts_with(kNodesHeading)) {
      if (section_ != Section::none) fail("a second graph starts here; give each its own file");
      section_ = Section::nodes;
      read_nodes(line.substr(kNodesHeading.size()));
    } else if (section_ == Section::none) {
      fail("a Tetrad graph starts with '{}'", kNodesHeading);
    } else if (line == kEdgesHeading) {
      section_ = Section::edges;
    } else if (section_ == Section::nodes) {
      read_nodes(line);
    } else if (section_ == Section::edges && !read_edge(line)) {
      if (!line.ends_with(':')) {
        fail(
            "expected an edge such as '1. A --> B', with one of -->, <--, ---, <->, o->, o-o, o--");
      }
      section_ = Section::other;
    }
  }

  Diagram finish() && {
    if (section_ < Section::edges) fail("the line '{}' is missing; add it", kEdgesHeading);
    Diagram diagram = std::move(builder_).build(std::nullopt);
    if (diagram.graph.has_circles()) diagram.kind = Kind::pag;
    return diagram;
  }

 private:
  enum class Section : std::uint8_t { none, nodes, edges, other };

  void read_nodes(std::string_view line) {
    while (!line.empty()) {
      std::string_view name = trim(take_until(line, ";,"));
      if (name.empty()) continue;
      Attributes flags;
      if (is_enclosed(name, "()")) flags["latent"];
      if (is_enclosed(name, "[]")) flags["selected"];
      if (!flags.empty()) name = name.substr(1, name.size() - 2);
      const Node v = builder_.node(name);
      if (v != listed_++) fail("duplicate name '{}'; list each node once", name);
      builder_.annotate(v, flags);
      if (name.find(' ') != std::string_view::npos) spaced_names_.emplace(name, v);
    }
  }

  // Returns whether the line is an edge. causal-learn prints names with their spaces.
  bool read_edge(std::string_view line) {
    const std::size_t digits = line.find_first_not_of("0123456789");
    if (digits != std::string_view::npos && digits > 0 &&
        (line.substr(digits, 2) == ". " || line.substr(digits, 2) == ".\t")) {
      line = trim(line.substr(digits + 1));
    }
    for (std::string_view rest = line; !rest.empty();) {
      const std::string_view word = take_until(rest, " \t");
      const auto ends = parse_operator(word);
      if (!ends || word.data() == line.data() || rest.empty()) continue;
      const std::string_view from = trim(line.substr(0, word.data() - line.data()));
      builder_.edge(builder_.node(from), leading_node(trim(rest)), *ends);
      return true;
    }
    return false;
  }

  // The longest listed name that the text starts with, or else its first word.
  Node leading_node(std::string_view text) {
    for (std::string_view start = text; start.find(' ') != std::string_view::npos;) {
      if (const auto found = spaced_names_.find(start); found != spaced_names_.end()) {
        return found->second;
      }
      start = start.substr(0, start.rfind(' '));
    }
    return builder_.node(take_until(text, " \t"));
  }

  DiagramBuilder builder_;
  Section section_ = Section::none;
  Node listed_ = 0;
  std::map<std::string_view, Node> spaced_names_;
};

}  // namespace

bool is_tetrad_graph(std::string_view text) { return trim(text).starts_with(kNodesHeading); }

Diagram parse_tetrad_graph(std::string_view text) {
  TetradReader reader;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_until(text, "\r\n");
    if (text.starts_with('\n') && *(text.data() - 1) == '\r') text.remove_prefix(1);
    try {
      if (!trim(line).empty()) reader.read_line(trim(line));
    } catch (const Error& error) {
      fail("line {}: {}", number, error.what());
    }
  }
  return std::move(reader).finish();
}

std::string format_tetrad_graph(const Diagram& diagram) {
  std::string text =
      fmt::format("{}\n{}\n\n{}\n", kNodesHeading, join(tetrad_nodes(diagram), ";"), kEdgesHeading);
  require_same_reading(diagram, std::nullopt, "tetrad");
  const Names& names = diagram.graph.names();
  std::size_t number = 0;
  for (const Edge& edge : diagram.graph.edges()) {
    text += fmt::format("{}. {} {}-{} {}\n", ++number, names[edge.from],
                        mark_character(edge.ends.near, '<'), mark_character(edge.ends.far, '>'),
                        names[edge.to]);
  }
  return text;
}

}  // namespace sepset
