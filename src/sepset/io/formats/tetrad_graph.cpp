#include "sepset/io/formats/tetrad_graph.hpp"

#include <unordered_map>

#include "sepset/io/formats/format_limits.hpp"
#include "sepset/io/formats/line_pieces.hpp"

namespace sepset {
namespace {

constexpr std::string_view kNodesHeading = "Graph Nodes:";
constexpr std::string_view kEdgesHeading = "Graph Edges:";
constexpr std::string_view kNoEdge = "...";  // a pair that only some bootstrap replicates joined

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
      read_nodes(trim(line.substr(kNodesHeading.size())));
    } else if (section_ == Section::nodes) {
      if (line == kEdgesHeading) {
        end_nodes();
      } else {
        read_nodes(line);
      }
    } else if (section_ != Section::none && line == kEdgesHeading) {
      section_ = Section::edges;
    } else if (section_ == Section::edges && !read_edge(line)) {
      if (!line.ends_with(':')) {
        fail(
            "expected an edge such as '1. A --> B', with one of -->, <--, ---, <->, o->, o-o, o--");
      }
      section_ = Section::other;
    }
  }

  Diagram finish() && {
    if (section_ == Section::none) fail("a Tetrad graph starts with '{}'", kNodesHeading);
    if (section_ == Section::nodes) fail("the line '{}' is missing; add it", kEdgesHeading);
    Diagram listed = std::move(builder_).build(std::nullopt);
    Diagram diagram = with_evident_kind(std::move(listed.graph));
    diagram.node_attributes = std::move(listed.node_attributes);
    return diagram;
  }

 private:
  enum class Section : std::uint8_t { none, nodes, edges, other };

  // A name may hold spaces, as causal-learn prints them, unless it would be the whole list. So the
  // first entry waits for a second.
  void read_nodes(std::string_view line) {
    while (!line.empty()) {
      const std::string_view entry = trim(take_until(line, ";,"));
      if (entry.empty()) continue;
      if (nodes_.empty() && only_entry_.empty()) {
        only_entry_ = entry;
        continue;
      }
      if (!only_entry_.empty()) add_node(std::exchange(only_entry_, {}));
      add_node(entry);
    }
  }

  void end_nodes() {
    while (!only_entry_.empty()) add_node(take_word(only_entry_));
    section_ = Section::edges;
  }

  void add_node(std::string_view name) {
    Attributes flags;
    if (is_enclosed(name, "()")) flags["latent"];
    if (is_enclosed(name, "[]")) flags["selected"];
    if (!flags.empty()) name = name.substr(1, name.size() - 2);
    const Node v = builder_.node(name);
    if (!nodes_.emplace(name, v).second) fail("duplicate name '{}'; list each node once", name);
    builder_.annotate(v, flags);
    longest_name_ = std::max(longest_name_, name.size());
  }

  // Returns whether the line is about a pair of nodes.
  bool read_edge(std::string_view line) {
    const std::size_t digits = line.find_first_not_of("0123456789");
    if (digits != std::string_view::npos && digits > 0 &&
        (line.substr(digits, 2) == ". " || line.substr(digits, 2) == ".\t")) {
      line = trim(line.substr(digits + 1));
    }
    std::string_view rest = line;
    for (take_word(rest); !rest.empty();) {
      const std::string_view word = take_word(rest);
      const auto ends = parse_operator(word);
      if ((!ends && word != kNoEdge) || rest.empty()) continue;
      const Node from = listed_node(trim(line.substr(0, word.data() - line.data())));
      const Node to = listed_node(leading_name(rest));
      if (ends) builder_.edge(from, to, *ends);
      return true;
    }
    return false;
  }

  Node listed_node(std::string_view name) const {
    const auto found = nodes_.find(name);
    if (found == nodes_.end()) fail("unknown node '{}'; list it under '{}'", name, kNodesHeading);
    return found->second;
  }

  // The most words at the start of the text that are a listed name, or else the first word.
  std::string_view leading_name(std::string_view text) const {
    std::string_view rest = text;
    std::string_view name = take_word(rest);
    while (!rest.empty() && text.size() - rest.size() < longest_name_) {
      const std::string_view word = take_word(rest);
      const std::string_view longer = text.substr(0, word.data() - text.data() + word.size());
      if (nodes_.contains(longer)) name = longer;
    }
    return name;
  }

  DiagramBuilder builder_;
  Section section_ = Section::none;
  std::string_view only_entry_;
  std::unordered_map<std::string_view, Node> nodes_;
  std::size_t longest_name_ = 0;
};

}  // namespace

std::optional<Ends> parse_any_symbol(std::string_view text) {
  const std::optional<Ends> ends = parse_symbol(trim(text));
  return ends ? ends : parse_operator(trim(text));
}

bool is_tetrad_graph(std::string_view text) {
  const std::size_t heading = text.find(kNodesHeading);
  if (heading == std::string_view::npos) return false;
  return trim(text.substr(0, heading)).empty() || text[heading - 1] == '\n';
}

Diagram parse_tetrad_graph(std::string_view text) {
  TetradReader reader;
  for_each_trimmed_line(text, [&](std::string_view line) {
    if (!line.empty()) reader.read_line(line);
  });
  return std::move(reader).finish();
}

std::string format_tetrad_graph(const Diagram& diagram) {
  std::string text =
      fmt::format("{}\n{}\n\n{}\n", kNodesHeading, join(tetrad_nodes(diagram), ";"), kEdgesHeading);
  require_same_reading(diagram, with_evident_kind(diagram.graph), "tetrad");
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
