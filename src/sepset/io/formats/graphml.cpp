#include "sepset/io/formats/graphml.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "sepset/io/formats/format_limits.hpp"
#include "sepset/io/formats/tetrad_graph.hpp"
#include "sepset/io/formats/yed_drawing.hpp"
#include "sepset/io/text/attribute_copies.hpp"
#include "sepset/io/text/flag_value.hpp"

namespace sepset {
namespace {

using Element = pugi::xml_node;

std::string xml_attribute(Element element, const char* name) {
  return element.attribute(name).value();
}

// Removes an attribute, and returns its value.
std::optional<std::string> take_attribute(Attributes& attributes, const std::string& key) {
  const auto entry = attributes.extract(key);
  return entry ? std::optional(entry.mapped()) : std::nullopt;
}

// Removes the edge's type from its data: `kind`, or else `type` if that holds a symbol.
std::optional<Ends> take_edge_type(Attributes& attributes) {
  if (const auto kind = take_attribute(attributes, "kind")) {
    if (const auto ends = parse_any_symbol(*kind)) return ends;
    fail("unknown kind '{}'; choose one of ->, --, <->, @->, @-@, @--", *kind);
  }
  const auto type = attributes.find("type");
  const auto ends = type == attributes.end() ? std::nullopt : parse_any_symbol(type->second);
  if (ends) attributes.erase(type);
  return ends;
}

Ends take_edge_ends(Element edge, Attributes& attributes, bool directed_by_default) {
  const std::optional<Ends> stated = take_edge_type(attributes);
  // yEd draws every edge that it imports as an arrow, so only another drawing overrules the data.
  if (const auto drawn = yed_ends(edge); drawn && (!stated || drawn != kArrow)) return *drawn;
  const bool directed = edge.attribute("directed").as_bool(directed_by_default);
  const Ends ends = stated.value_or(directed ? kArrow : kLine);
  if (!directed && ends.near != ends.far) {
    fail("an undirected edge cannot be '{}'; save a directed graph", symbol(ends));
  }
  return ends;
}

// igraph and Gephi number the ids, and keep the names under keys with fixed ids. Under any other
// key, `name` and `label` are ordinary attributes.
std::string take_node_name(Element node, Attributes& attributes) {
  for (const auto& [key, attribute] : {std::pair{"v_name", "name"}, std::pair{"label", "label"}}) {
    if (node.find_child_by_attribute("data", "key", key).empty()) continue;
    if (const auto name = take_attribute(attributes, attribute)) return *name;
  }
  const std::string label = yed_label(node);
  return label.empty() ? xml_attribute(node, "id") : label;
}

class GraphmlReader {
 public:
  explicit GraphmlReader(std::string_view text) : text_(text) {}

  Diagram read() && {
    const pugi::xml_parse_result result = document_.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
        pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) fail("line {}: not valid XML: {}", line_at(result.offset), result.description());
    const Element root = document_.child("graphml");
    const Element graph = root.child("graph");
    if (graph.empty()) fail("there is no <graph> inside a <graphml>");
    for (const Element other : {graph.next_sibling("graph"), graph.child("hyperedge")}) {
      if (!other.empty()) refuse(other, "only one graph is read, and no hyperedges");
    }
    for (const Element key : root.children("key")) {
      keys_[xml_attribute(key, "id")] = key;
      if (!key.child("default").empty()) add_default(key);
    }
    for (const Element node : graph.children("node")) add_node(node);
    const bool directed = xml_attribute(graph, "edgedefault") != "undirected";
    for (const Element edge : graph.children("edge")) add_edge(edge, directed);
    Attributes attributes = data_of(graph);
    const auto kind = take_attribute(attributes, "kind");
    return std::move(builder_).build(kind ? std::optional(kKinds.parse(*kind)) : std::nullopt,
                                     std::move(attributes));
  }

 private:
  std::ptrdiff_t line_at(std::size_t offset) const {
    return 1 + std::ranges::count(text_.substr(0, offset), '\n');
  }

  [[noreturn]] void refuse(Element element, std::string_view message) const {
    fail("line {}: {}", line_at(element.offset_debug()), message);
  }

  // Keys without a name, such as the shapes of yEd, are skipped. An empty value is a missing one.
  static void set(Attributes& attributes, Element key, Element value) {
    const std::string name = xml_attribute(key, "attr.name");
    if (name.empty()) return;
    const std::string text = value.text().get();
    const bool is_flag = xml_attribute(key, "attr.type") == "boolean" || is_hiding_flag(name);
    if (text.empty() || (is_flag && is_off(text))) {
      attributes.erase(name);
    } else {
      attributes[name] = is_flag ? "" : text;
    }
  }

  void add_default(Element key) {
    const std::string domain = key.attribute("for").as_string("all");
    for (const char* owner : {"graph", "node", "edge"}) {
      if (domain == "all" || domain == owner) set(defaults_[owner], key, key.child("default"));
    }
  }

  Attributes data_of(Element owner) {
    Attributes attributes = defaults_[owner.name()];
    copies_.add(attributes, 1);
    for (const Element data : owner.children("data")) {
      const std::string id = xml_attribute(data, "key");
      const auto key = keys_.find(id);
      if (key == keys_.end()) refuse(data, fmt::format("no <key> has the id '{}'; add one", id));
      set(attributes, key->second, data);
    }
    return attributes;
  }

  void add_node(Element node) {
    if (!node.child("graph").empty()) refuse(node, "nested graphs are not read; ungroup the nodes");
    const std::string id = xml_attribute(node, "id");
    Attributes attributes = data_of(node);
    const std::string name = take_node_name(node, attributes);
    if (name.empty()) refuse(node, "a node has no id; give it one");
    const auto count = std::ssize(nodes_);
    const Node v = builder_.node(name);
    if (v != count || !nodes_.emplace(id, v).second) {
      refuse(node, fmt::format("duplicate node '{}'; give each node its own name", name));
    }
    if (!attributes.empty()) builder_.annotate(v, attributes);
  }

  void add_edge(Element edge, bool directed_by_default) {
    const auto end = [&](const char* role) {
      const std::string id = xml_attribute(edge, role);
      const auto found = nodes_.find(id);
      if (found == nodes_.end()) refuse(edge, fmt::format("the {} '{}' is no <node>", role, id));
      return found->second;
    };
    Attributes attributes = data_of(edge);
    const Node from = end("source");
    const Node to = end("target");
    try {
      const Ends ends = take_edge_ends(edge, attributes, directed_by_default);
      builder_.edge(from, to, ends, attributes);
    } catch (const Error& error) {
      refuse(edge, error.what());
    }
  }

  std::string_view text_;
  pugi::xml_document document_;
  std::map<std::string, Element> keys_;
  std::map<std::string, Attributes> defaults_;  // by the name of the owner's element
  AttributeCopies copies_;
  std::map<std::string, Node> nodes_;
  DiagramBuilder builder_;
};

const char* xml_text(const std::string& text) {
  if (has_control_character(text) || text.find("\uFFFE") != std::string::npos ||
      text.find("\uFFFF") != std::string::npos) {
    cannot_hold("graphml", fmt::format("the control character in {:?}", text));
  }
  return text.c_str();
}

// Out of memory, pugixml would leave things out in silence.
void require_stored(bool stored) {
  if (!stored) throw std::bad_alloc();
}

// Takes an element that has just been added.
Element filled(Element element, std::initializer_list<std::pair<const char*, const char*>> list) {
  require_stored(*element.name() != '\0');
  for (const auto& [name, value] : list) {
    pugi::xml_attribute attribute = element.append_attribute(name);
    require_stored(*attribute.name() != '\0' && attribute.set_value(value));
  }
  return element;
}

class GraphmlWriter {
 public:
  std::string write(const Diagram& diagram) && {
    if (diagram.kind) add_data(graph_, "kind", std::string(kKinds(*diagram.kind)));
    add_attributes(graph_, diagram.attributes);
    const Names& names = diagram.graph.names();
    for (Node v = 0; v < names.size(); ++v) {
      const Element node = filled(graph_.append_child("node"), {{"id", xml_text(names[v])}});
      if (diagram.node_attributes.contains(v)) add_attributes(node, diagram.node_attributes.at(v));
    }
    for (const Edge& edge : diagram.graph.edges()) {
      const Element element =
          filled(graph_.append_child("edge"),
                 {{"source", names[edge.from].c_str()}, {"target", names[edge.to].c_str()}});
      add_data(element, "kind", std::string(symbol(edge.ends)));
      const auto list = diagram.edge_attributes.find(edge);
      if (list != diagram.edge_attributes.end()) add_attributes(element, list->second);
    }
    std::ostringstream out;
    out.exceptions(std::ios::badbit);
    document_.save(out, "  ");
    return std::move(out).str();
  }

 private:
  void add_attributes(Element owner, const Attributes& attributes) {
    if (attributes.contains("kind") && std::string_view(owner.name()) != "node") {
      cannot_hold("graphml", "an attribute named kind, as that is its word for the type");
    }
    for (const auto& [name, value] : attributes) add_data(owner, name, value);
  }

  void add_data(Element owner, const std::string& name, const std::string& value) {
    const char* type = value.empty() ? "boolean" : "string";
    const auto [entry, is_new] =
        ids_.try_emplace({owner.name(), type, name}, fmt::format("d{}", ids_.size()));
    const char* id = entry->second.c_str();
    if (is_new) {
      filled(
          root_.insert_child_before("key", graph_),
          {{"id", id}, {"for", owner.name()}, {"attr.name", xml_text(name)}, {"attr.type", type}});
    }
    const Element data = filled(owner.append_child("data"), {{"key", id}});
    require_stored(data.text().set(value.empty() ? "true" : xml_text(value)));
  }

  pugi::xml_document document_;
  Element root_ = filled(document_.append_child("graphml"),
                         {{"xmlns", "http://graphml.graphdrawing.org/xmlns"}});
  Element graph_ = filled(root_.append_child("graph"), {{"edgedefault", "directed"}});
  std::map<std::array<std::string, 3>, std::string> ids_;  // by domain, type and name
};

}  // namespace

bool is_graphml(std::string_view text) {
  return trim(text).starts_with('<') && text.find("<graphml") != std::string_view::npos;
}

Diagram parse_graphml(std::string_view text) { return GraphmlReader(text).read(); }

std::string format_graphml(const Diagram& diagram) { return GraphmlWriter().write(diagram); }

}  // namespace sepset
