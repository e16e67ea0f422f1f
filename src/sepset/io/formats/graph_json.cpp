#include "sepset/io/formats/graph_json.hpp"

#include <nlohmann/json.hpp>

#include "sepset/io/text/flag_value.hpp"

namespace sepset {
namespace {

// Input uses the sorted object type: the ordered one takes quadratic time over many keys.
using Input = nlohmann::json;
using Output = nlohmann::ordered_json;

constexpr int kDeepest = 100;

// The JSON library allocates while it frees a value, and ends the process if that fails. So the
// memory for a graph's values is asked for beforehand, when its lack is still an exception.
void require_memory_for(std::size_t values) {
  constexpr std::size_t kBytesOfAValue = 200;
  // A thread that has no room for another heap gets a whole page for each allocation.
  const std::size_t slack = std::min(values * 3 * 4096, std::size_t{128} << 20);
  const std::size_t bytes = kBytesOfAValue * values + slack;
  void* const volatile room = ::operator new(bytes);
  ::operator delete(room);
}

// The place of the quote that closes the string which opens at `start`, or past the end.
std::size_t closing_quote(std::string_view text, std::size_t start) {
  std::size_t i = start + 1;
  while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
  return std::min(i, text.size());
}

void require_shallow(std::string_view text) {
  std::ptrdiff_t depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      i = closing_quote(text, i);
    } else if (text[i] == ']' || text[i] == '}') {
      --depth;
    } else if ((text[i] == '[' || text[i] == '{') && ++depth > kDeepest) {
      fail("the JSON nests deeper than the limit of {}", kDeepest);
    }
  }
}

Input parse_json(std::string_view text) {
  require_shallow(text);
  require_memory_for(std::ranges::count(text, ','));
  try {
    return Input::parse(text);
  } catch (const Input::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.<id>] <cause>"
    fail("not valid JSON: {:.300}", message.substr(message.find(' ') + 1));
  }
}

// Calls read(), and puts the entry's place before the message of any error from it.
template <class Index, class Read>
void in_entry(std::string_view list, const Index& index, Read&& read) {
  try {
    read();
  } catch (const Error& error) {
    fail("{}[{}]: {}", list, index, error.what());
  }
}

// Null counts as absent.
const Input* optional_member(const Input& object, const std::string& key, Input::value_t type) {
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return nullptr;
  if (member->type() != type) {
    fail("\"{}\" must be a JSON {}; found: {}", key, Input(type).type_name(), member->type_name());
  }
  return &*member;
}

const Input& member(const Input& object, const std::string& key, Input::value_t type) {
  if (const Input* found = optional_member(object, key, type)) return *found;
  fail(R"("{}" is missing; a graph is {{"nodes": ["A", "B"], )"
       R"("edges": [{{"from": "A", "to": "B", "type": "->"}}]}})",
       key);
}

const std::string& text_of(const Input& value) {
  if (!value.is_string()) fail("expected a JSON string; found: {}", value.type_name());
  return value.get_ref<const std::string&>();
}

Attributes read_attributes(const Input& owner, const std::string& key) {
  Attributes attributes;
  const Input* list = optional_member(owner, key, Input::value_t::object);
  if (list == nullptr) return attributes;
  for (const auto& [name, value] : list->get_ref<const Input::object_t&>()) {
    if (value.is_null() || value == false) continue;
    attributes[name] = value == true ? "" : value.is_string() ? text_of(value) : value.dump();
    if (is_hiding_flag(name) && is_off(attributes[name])) attributes.erase(name);
  }
  return attributes;
}

Output attributes_json(const Attributes& attributes) {
  Output::object_t object;
  for (const auto& [key, value] : attributes) {
    object.emplace_back(key, value.empty() ? Output(true) : Output(value));
  }
  return object;
}

class Reader {
 public:
  Diagram read(const Input& root) && {
    const Input& edges = member(root, "edges", Input::value_t::array);
    if (const Input* nodes = optional_member(root, "nodes", Input::value_t::array)) {
      declare(*nodes);
    }
    for (std::size_t i = 0; i < edges.size(); ++i) {
      in_entry("edges", i, [&] { add_edge(edges[i]); });
    }
    if (const Input* lists = optional_member(root, "node_attributes", Input::value_t::object)) {
      for (const auto& list : lists->items()) {
        in_entry("node_attributes", list.key(),
                 [&] { builder_.annotate(node(list.key()), read_attributes(*lists, list.key())); });
      }
    }
    const Input* kind = optional_member(root, "kind", Input::value_t::string);
    return std::move(builder_).build(
        kind == nullptr ? std::nullopt : std::optional(kKinds.parse(text_of(*kind))),
        read_attributes(root, "attributes"));
  }

 private:
  void declare(const Input& nodes) {
    for (Node i = 0; i < std::ssize(nodes); ++i) {
      in_entry("nodes", i, [&] {
        const std::string& name = text_of(nodes[i]);
        if (builder_.node(name) != i) fail("duplicate name '{}'; list each node once", name);
      });
    }
    declared_ = std::ssize(nodes);
  }

  Node node(const std::string& name) {
    const Node v = builder_.node(name);
    if (declared_ && v >= *declared_) fail("unknown node '{}'; add it to \"nodes\"", name);
    return v;
  }

  void add_edge(const Input& edge) {
    const auto field = [&](const std::string& key) -> const std::string& {
      return text_of(member(edge, key, Input::value_t::string));
    };
    const auto ends = parse_symbol(field("type"));
    if (!ends) fail("unknown type '{}'; choose one of ->, --, <->, @->, @-@, @--", field("type"));
    const Node from = node(field("from"));
    builder_.edge(from, node(field("to")), *ends, read_attributes(edge, "attributes"));
  }

  DiagramBuilder builder_;
  std::optional<std::ptrdiff_t> declared_;
};

}  // namespace

Diagram parse_graph_json(std::string_view text) { return Reader().read(parse_json(text)); }

Output edges_json(const Names& names, std::span<const Edge> edges) {
  require_memory_for(3 * edges.size());
  Output::array_t list;
  for (const Edge& edge : edges) {
    Output::object_t entry;
    entry.reserve(3);
    entry.emplace_back("from", names[edge.from]);
    entry.emplace_back("to", names[edge.to]);
    entry.emplace_back("type", symbol(edge.ends));
    list.emplace_back(std::move(entry));
  }
  return list;
}

Output graph_json(const Diagram& diagram) {
  const Names& names = diagram.graph.names();
  const std::vector<Edge> edges = diagram.graph.edges();
  require_memory_for(names.size() + 3 * edges.size());
  Output json = Output::object();
  if (diagram.kind) json["kind"] = kKinds(*diagram.kind);
  if (!diagram.attributes.empty()) json["attributes"] = attributes_json(diagram.attributes);
  json["nodes"] = names.all();
  Output::object_t lists;
  for (const auto& [v, list] : diagram.node_attributes) {
    lists.emplace_back(names[v], attributes_json(list));
  }
  if (!lists.empty()) json["node_attributes"] = std::move(lists);
  Output& entries = json["edges"] = edges_json(names, edges);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto list = diagram.edge_attributes.find(edges[i]);
    if (list != diagram.edge_attributes.end()) {
      entries[i]["attributes"] = attributes_json(list->second);
    }
  }
  return json;
}

std::string json_line(const Output& json) {
  return json.dump(-1, ' ', false, Output::error_handler_t::replace) + "\n";
}

std::string format_graph_json(const Diagram& diagram) { return json_line(graph_json(diagram)); }

bool is_json_object(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('{')) return false;
  text = trim(text.substr(1));
  if (!text.starts_with('"')) return false;
  return trim(text.substr(std::min(closing_quote(text, 0) + 1, text.size()))).starts_with(':');
}

}  // namespace sepset
