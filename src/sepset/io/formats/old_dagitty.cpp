#include "sepset/io/formats/old_dagitty.hpp"

#include <charconv>

#include "sepset/io/formats/line_pieces.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

struct OldNodeLine {
  std::string_view name;
  std::string_view status;    // letters for flags, or a weight that means nothing
  std::string_view position;  // with its @
};

std::optional<OldNodeLine> split_node_line(std::string_view line) {
  const OldNodeLine node{take_word(line), take_word(line), take_word(line)};
  const bool fits = line.empty() && node.name.find_first_of("\";,{[") == std::string_view::npos &&
                    node.status.find_first_not_of("0123456789EOAU") == std::string_view::npos &&
                    (node.position.empty() || node.position.starts_with('@'));
  return fits ? std::optional(node) : std::nullopt;
}

// Names are written as in a URL: %20 is a space.
std::string percent_decoded(std::string_view word) {
  if (word.find('%') == std::string_view::npos) return std::string(word);
  std::string name;
  for (std::size_t i = 0; i < word.size(); ++i) {
    const char* digits = word.data() + i + 1;
    unsigned char byte = 0;
    const bool is_code = word[i] == '%' && i + 2 < word.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += is_code ? static_cast<char>(byte) : word[i];
    if (is_code) i += 2;
  }
  try {
    return to_utf8(name);
  } catch (const Error&) {
    fail("the codes in the name '{}' are not UTF-8", word);
  }
}

class OldDagittyReader {
 public:
  Diagram read(std::string_view text) && {
    bool in_nodes = true;
    std::optional<bool> is_matrix;
    for_each_trimmed_line(text, [&](std::string_view line) {
      if (line.empty()) {
        in_nodes = nodes_ == 0;
        return;
      }
      if (in_nodes) return read_node(line);
      if (!is_matrix) {
        const std::string_view rest = text.substr(line.data() - text.data());
        is_matrix = rest.find_first_not_of("01 \t\r\n") == std::string_view::npos;
      }
      if (*is_matrix) {
        read_matrix_row(line);
      } else {
        read_children(line);
      }
    });
    if (rows_ != 0 && rows_ != nodes_) {
      fail("the matrix has {} for {}", counted(rows_, "row"), counted(nodes_, "node"));
    }
    // An arc each way is how this syntax writes `<->`.
    for (const auto& [arc, attributes] : arcs_) {
      const auto [from, to] = arc;
      const bool mutual = from != to && arcs_.contains({to, from});
      builder_.edge(from, to, mutual ? kBidirected : kArrow, attributes);
    }
    return std::move(builder_).build(Kind::dag);
  }

 private:
  void read_node(std::string_view line) {
    constexpr std::pair<char, const char*> kFlags[] = {
        {'E', "exposure"}, {'O', "outcome"}, {'A', "adjusted"}, {'U', "latent"}};
    const auto node = split_node_line(line);
    if (!node) fail("expected a node of dagitty's older syntax, such as 'X E @0,1'");
    const Node v = builder_.node(percent_decoded(node->name));
    if (v != nodes_++) fail("duplicate name '{}'; list each node once", node->name);
    Attributes attributes;
    for (const auto& [letter, flag] : kFlags) {
      if (node->status.find(letter) != std::string_view::npos) attributes[flag] = "";
    }
    if (!node->position.empty()) attributes["pos"] = node->position.substr(1);
    builder_.annotate(v, attributes);
  }

  Node listed_node(std::string_view word) {
    const Node v = builder_.node(percent_decoded(word));
    if (v >= nodes_) fail("unknown node '{}'; list it above the empty line", word);
    return v;
  }

  void read_children(std::string_view line) {
    const Node parent = listed_node(take_word(line));
    while (!line.empty()) {
      Attributes& attributes = arcs_[{parent, listed_node(take_word(line))}];
      if (line.starts_with('@')) attributes["pos"] = take_word(line).substr(1);
    }
  }

  void read_matrix_row(std::string_view line) {
    if (rows_ == nodes_) fail("the matrix has more rows than the {}", counted(nodes_, "node"));
    Node column = 0;
    for (; column < nodes_ && !line.empty(); ++column) {
      if (take_word(line) != "0") builder_.edge(rows_, column, kArrow);
    }
    if (column != nodes_ || !line.empty()) fail("the row needs {}", counted(nodes_, "number"));
    ++rows_;
  }

  DiagramBuilder builder_;
  Node nodes_ = 0;
  Node rows_ = 0;
  std::map<std::pair<Node, Node>, Attributes> arcs_;
};

}  // namespace

bool is_old_dagitty(std::string_view text) {
  text = trim(text);
  const auto first = split_node_line(take_line(text));
  if (!first || first->status.empty() || text.find('{') != std::string_view::npos) return false;
  if (!first->position.empty()) return true;
  // `A E` alone may be a pair of names, so without a position the second part must follow.
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.empty()) return true;
    if (!split_node_line(line)) return false;
  }
  return false;
}

Diagram parse_old_dagitty(std::string_view text) { return OldDagittyReader().read(text); }

}  // namespace sepset
