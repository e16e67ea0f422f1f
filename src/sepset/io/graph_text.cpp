#include "sepset/io/graph_text.hpp"

#include "sepset/io/text/attribute_copies.hpp"
#include "sepset/io/text/flag_value.hpp"
#include "sepset/io/text/graph_scanner.hpp"

namespace sepset {
namespace {

constexpr int kDeepestGroup = 100;
constexpr std::size_t kMostGroupEdges = 2'000'000;

// The full name of one of dagitty's node flags. A capital letter alone is an ordinary attribute, as
// in dagitty, but a word such as `Latent` can only mean the flag.
std::optional<std::string_view> flag_name(const std::string& spelling) {
  const std::string key = spelling.size() == 1 ? spelling : lowercase(spelling);
  constexpr std::string_view kSpellings[][4] = {{"latent", "l", "unobserved", "u"},
                                                {"exposure", "e", "source"},
                                                {"outcome", "o", "target"},
                                                {"adjusted", "a"},
                                                {"selected", "s"}};
  for (const auto& spellings : kSpellings) {
    if (!key.empty() && std::ranges::count(spellings, key) > 0) return spellings[0];
  }
  return std::nullopt;
}

Attributes with_plain_flags(const Attributes& attributes) {
  Attributes plain;
  for (const auto& [key, value] : attributes) {
    const auto flag = flag_name(key);
    if (!flag) {
      plain[key] = value;
    } else if (!is_off(value)) {
      plain[std::string(*flag)] = "";
    }
  }
  return plain;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : in_(text) {}

  Diagram parse() && {
    in_.skip_space();
    if (in_.done()) fail("there is no graph: the text is empty");
    if (const auto brace = header()) {
      statements(0);
      close(*brace);
      skip_separators();
      if (!in_.done()) in_.fail_at(in_.position(), "text follows the '}' that ends the graph");
    } else {
      statements(0);
      if (!in_.done()) in_.fail_at(in_.position(), "this '}' closes nothing; remove it");
    }
    Diagram diagram = std::move(builder_).build(kind_, std::move(attributes_));
    if (const auto place = in_.letter_circle(); place && has_bare_o_) {
      in_.fail_at(*place,
                  "'o' may be a circle mark here, or the node o; write circles as @, "
                  "or the node as \"o\"");
    }
    return diagram;
  }

 private:
  // Reads `[strict] KIND [name] {` if it is there, and returns the place of the brace.
  std::optional<std::size_t> header() {
    const std::size_t start = in_.position();
    std::vector<std::string> words;
    bool new_line = false;
    while (!new_line && words.size() < 3 && !in_.sees('-')) {
      const auto word = in_.name();
      if (!word) break;
      words.push_back(lowercase(*word));
      new_line = in_.skip_space();
    }
    if (words.size() > 1 && words[0] == "strict") words.erase(words.begin());
    const std::size_t brace = in_.position();
    if (!words.empty() && in_.take('{')) {
      const bool untyped = words[0] == "graph" || words[0] == "digraph";
      if (std::ranges::count(kKinds.words, words[0]) > 0) kind_ = kKinds.parse(words[0]);
      if (kind_ || untyped) {
        header_ = words[0];
        return brace;
      }
      if (!new_line || in_.skip_space()) {
        in_.fail_at(start, fmt::format("unknown header '{}'; choose one of {}", words[0],
                                       kKinds.choices()));
      }
    }
    in_.move_to(start);
    return std::nullopt;
  }

  bool may_be_dot() const { return !header_.empty() && !kind_; }

  void close(std::size_t brace) {
    if (!in_.take('}')) in_.fail_at(brace, "this '{' is not closed; add the '}'");
  }

  void skip_separators() {
    in_.skip_space();
    while (in_.take(';')) in_.skip_space();
  }

  void statements(int depth) {
    std::optional<std::size_t> comma;
    bool had_edges = false;
    for (skip_separators(); !in_.done() && !in_.sees('}'); skip_separators()) {
      const bool has_edges = statement(depth);
      // `A -> B, C` may mean two statements or two edges.
      if (comma && (has_edges != had_edges || (!has_edges && depth == 0))) {
        in_.fail_at(*comma,
                    "this comma is ambiguous; part statements with ';', and write several "
                    "ends as a group: A -> {B C}");
      }
      had_edges = has_edges;
      comma = in_.position();
      if (!in_.take(',') || in_.skip_space()) comma.reset();
      if (depth > 0) continue;
      mentioned_.clear();
      require_separator();
    }
  }

  // Under a header a blank parts statements, as in dagitty. Without one it is more often a slip.
  void require_separator() {
    const std::size_t place = in_.position();
    if (!header_.empty() || !in_.continues_line() || in_.sees('-') || !in_.name()) return;
    in_.fail_at(place,
                "two names follow each other; put a name with spaces in double quotes, "
                "and part statements with ';'");
  }

  // Returns whether the statement is a chain of edges.
  bool statement(int depth) {
    const std::size_t first = mentioned_.size();
    if (!operand(depth, true)) return false;
    const std::size_t first_link = links_.size();
    bool is_chain = false;
    for (std::size_t left = first; const auto ends = in_.edge_operator(); is_chain = true) {
      const std::size_t right = mentioned_.size();
      in_.skip_space();
      operand(depth, false);
      link(left, right, *ends);
      left = right;
    }
    if (in_.sees('-') && in_.continues_line()) in_.expected("an edge");
    const Attributes attributes = attribute_lists();
    const std::size_t owners = is_chain ? links_.size() - first_link : mentioned_.size() - first;
    if (owners > 1) copies_.add(attributes, owners);
    for (const Edge& edge : std::span(links_).subspan(first_link)) {
      builder_.edge(edge.from, edge.to, edge.ends, attributes);
    }
    links_.resize(first_link);
    if (!is_chain && !attributes.empty()) {
      const Attributes plain = with_plain_flags(attributes);
      for (const Node v : std::span(mentioned_).subspan(first)) builder_.annotate(v, plain);
    }
    return is_chain;
  }

  // Adds the nodes of a name or group to `mentioned_`. Returns false if the start of a statement
  // turned out to give attributes of the whole graph.
  bool operand(int depth, bool starts_statement) {
    if (in_.sees('{')) {
      group(depth + 1);
      return true;
    }
    const std::size_t start = in_.position();
    const bool bare = !in_.sees('"');
    const auto name = in_.name();
    if (!name) in_.expected("a node");
    if (name->empty()) in_.fail_at(start, "a node has an empty name");
    in_.skip_space();
    if (starts_statement && in_.sees('=')) {
      in_.move_to(start);
      attribute(attributes_);
      return false;
    }
    const bool is_defaults = name == "node" || (name == "edge" && may_be_dot());
    if (starts_statement && bare && in_.sees('[') && (name == "graph" || is_defaults)) {
      if (is_defaults) {
        in_.fail_at(start,
                    fmt::format("DOT's defaults are not read; quote a node called \"{}\"", *name));
      }
      for (const auto& [key, value] : attribute_lists()) attributes_[key] = value;
      return false;
    }
    has_bare_o_ = has_bare_o_ || (bare && name == "o");
    mentioned_.push_back(builder_.node(*name));
    return true;
  }

  void group(int depth) {
    const std::size_t brace = in_.position();
    if (depth > kDeepestGroup) {
      in_.fail_at(brace, fmt::format("groups nest deeper than the limit of {}", kDeepestGroup));
    }
    const auto first = std::ssize(mentioned_);
    in_.take('{');
    statements(depth);
    close(brace);
    in_.skip_space();
    std::sort(mentioned_.begin() + first, mentioned_.end());
    mentioned_.erase(std::unique(mentioned_.begin() + first, mentioned_.end()), mentioned_.end());
  }

  // Joins the last two operands, which start at these places in `mentioned_`.
  void link(std::size_t left, std::size_t right, Ends ends) {
    const std::size_t count = (right - left) * (mentioned_.size() - right);
    if (count > 1) group_edges_ += count;
    if (group_edges_ > kMostGroupEdges) {
      in_.fail_at(in_.position(),
                  fmt::format("groups give more edges than the limit of {}", kMostGroupEdges));
    }
    if (links_.size() >= DiagramBuilder::kMostEdges) {
      fail("a chain has more edges than the limit of {}", DiagramBuilder::kMostEdges);
    }
    for (std::size_t i = left; i < right; ++i) {
      for (std::size_t j = right; j < mentioned_.size(); ++j) {
        links_.push_back({mentioned_[i], mentioned_[j], ends});
      }
    }
  }

  Attributes attribute_lists() {
    Attributes attributes;
    for (std::size_t start = in_.position(); in_.take('['); start = in_.position()) {
      for (skip_separators(); !in_.take(']'); skip_separators()) {
        if (in_.done()) in_.fail_at(start, "this '[' is not closed; add the ']'");
        if (!in_.take(',')) attribute(attributes);
      }
      if (may_be_dot() && (attributes.contains("dir") || attributes.contains("arrowhead"))) {
        in_.fail_at(start, "edge marks in DOT attributes are not read; write --, <-> or @-> edges");
      }
      in_.skip_space();
    }
    return attributes;
  }

  void attribute(Attributes& attributes) {
    const auto key = in_.name();
    if (!key) in_.expected("an attribute or ']'");
    std::string& value = attributes[std::string(*key)];
    in_.skip_space();
    if (!in_.take('=')) return;
    in_.skip_space();
    const auto text = in_.value();
    if (!text) in_.expected("a value after '='");
    value = *text;
  }

  GraphScanner in_;
  DiagramBuilder builder_;
  std::string header_;
  std::optional<Kind> kind_;
  Attributes attributes_;
  std::vector<Node> mentioned_;  // the nodes of the statements that are being read
  std::vector<Edge> links_;      // their edges, which wait for the attributes at the end
  std::size_t group_edges_ = 0;
  AttributeCopies copies_;
  bool has_bare_o_ = false;
};

std::string spelled(const std::string& name) {
  const bool bare = !name.empty() && std::ranges::all_of(name, is_plain_letter);
  return bare && name != "graph" && name != "node" ? name : quote_name(name);
}

// Another format may have given a node an attribute such as `s`, which here means `selected`.
void require_no_false_flags(const Diagram& diagram) {
  for (const auto& [v, list] : diagram.node_attributes) {
    for (const auto& entry : list) {
      const auto flag = flag_name(entry.first);
      if (!flag || *flag == entry.first) continue;
      fail("in text, the attribute '{}' of {} would mean `{}`; rename it, or write json or graphml",
           entry.first, diagram.graph.names()[v], *flag);
    }
  }
}

template <class Key>
std::string bracketed(const std::map<Key, Attributes>& lists, const Key& owner) {
  const auto list = lists.find(owner);
  if (list == lists.end()) return {};
  std::vector<std::string> items;
  for (const auto& [key, value] : list->second) {
    items.push_back(spelled(key) + (value.empty() ? "" : "=" + quote_name(value)));
  }
  return " [" + join(items, ",") + "]";
}

}  // namespace

Diagram parse_graph_text(std::string_view text) { return Parser(text).parse(); }

std::string format_graph_text(const Diagram& diagram) {
  require_no_false_flags(diagram);
  const Graph& graph = diagram.graph;
  std::string text;
  const auto line = [&](const auto&... parts) { ((text += parts), ...) += '\n'; };
  for (const auto& [key, value] : diagram.attributes) line(spelled(key), "=", quote_name(value));
  std::vector<std::string> names(graph.size());
  for (Node v = 0; v < graph.size(); ++v) {
    names[v] = spelled(graph.names()[v]);
    const std::string list = bracketed(diagram.node_attributes, v);
    if (graph.links(v).empty() || !list.empty()) line(names[v], list);
  }
  for (const Edge& edge : graph.edges()) {
    line(names[edge.from], " ", symbol(edge.ends), " ", names[edge.to],
         bracketed(diagram.edge_attributes, edge));
  }
  if (!diagram.kind && !text.empty()) return text;
  return fmt::format("{} {{\n{}}}\n", diagram.kind ? kKinds(*diagram.kind) : "digraph", text);
}

}  // namespace sepset
