#include "sepset/api/graph_handle.hpp"

#include <set>
#include <unordered_set>

#include "sepset/api/lazy.hpp"
#include "sepset/causal/reading.hpp"
#include "sepset/io/graph_file.hpp"
#include "sepset/io/render/annotations.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::api {
namespace {

// The nodes at the far end of the links of `nodes` that have the type, or of all their links.
NodeSet one_step(const Graph& graph, Nodes nodes, std::optional<Ends> type) {
  std::vector<Node> found;
  for (const Node v : nodes) {
    for (const Link& link : graph.links(v)) {
      if (!type || link.ends == *type) found.push_back(link.node);
    }
  }
  return to_set(std::move(found));
}

// The nodes that one or more such steps reach. The cost does not grow with the rest of the graph.
NodeSet any_steps(const Graph& graph, Nodes nodes, Ends type) {
  std::unordered_set<Node> found;
  for (NodeSet front(nodes.begin(), nodes.end()); !front.empty();) {
    front = one_step(graph, front, type);
    std::erase_if(front, [&](Node v) { return !found.insert(v).second; });
  }
  return to_set({found.begin(), found.end()});
}

std::string flag_key(const std::string& flag) {
  return std::string(kNodeFlags(kNodeFlags.parse(flag)));
}

Ends type_of(const NamedEdge& edge) {
  if (const std::optional<Ends> ends = parse_symbol(edge.type)) return *ends;
  fail("unknown type '{}' of the edge from '{}' to '{}'; choose one of ->, --, <->, @->, @-@, @--",
       edge.type, edge.from, edge.to);
}

// A builder that holds the diagram, less some of its nodes and canonical edges.
DiagramBuilder builder_of(const Diagram& diagram, Nodes dropped_nodes = {},
                          const std::set<Edge>& dropped_edges = {}) {
  const Graph& graph = diagram.graph;
  DiagramBuilder builder;
  std::vector<Node> number(graph.size(), kNoNode);
  for (const Node v : subtract(all_nodes(graph.size()), dropped_nodes))
    number[v] = builder.node(graph.names()[v]);
  for (const auto& [v, attributes] : diagram.node_attributes) {
    if (number[v] != kNoNode) builder.annotate(number[v], attributes);
  }
  for (const Edge& edge : graph.edges()) {
    throw_if_cancelled();
    if (number[edge.from] == kNoNode || number[edge.to] == kNoNode || dropped_edges.contains(edge))
      continue;
    const auto attributes = diagram.edge_attributes.find(edge);
    builder.edge(number[edge.from], number[edge.to], edge.ends,
                 attributes == diagram.edge_attributes.end() ? Attributes{} : attributes->second);
  }
  return builder;
}

GraphHandle built_like(DiagramBuilder builder, const Diagram& original) {
  return GraphHandle(std::move(builder).build(original.kind, original.attributes));
}

}  // namespace

const OptionTable<GraphReading>& GraphReading::table() {
  static const OptionTable<GraphReading> rows = {
      {{"--from", Arity::optional, "Read graphs as " + readable_formats(), "FORMAT"},
       [](auto& options, auto& value) { options.format = value.text(); }},
      {{"--graph-encoding",
        Arity::optional,
        "The encoding of graph files, such as windows-1252 (default: UTF-8)",
        "NAME",
        {"windows-1252", "utf-16"}},
       [](auto& options, auto& value) { options.encoding = value.text(); }}};
  return rows;
}

struct GraphHandle::State {
  explicit State(Diagram written) : diagram(std::move(written)) {}

  Diagram diagram;
  NodeSet latent = diagram.flagged("latent");
  NodeSet selected = diagram.flagged("selected");
  Lazy<std::size_t> size;
  Lazy<Model> model;
  Lazy<Model> observed_model;
  Lazy<CausalGraph> causal;
};

GraphHandle::GraphHandle(Diagram diagram, std::string source)
    : state_(std::make_shared<const State>(std::move(diagram))), source_(std::move(source)) {}

GraphHandle GraphHandle::read(const std::string& argument, const GraphReading& reading) {
  Annotations annotations;
  const GraphHandle graph(read_graph(argument, reading.format, reading.encoding, &annotations),
                          graph_source(argument));
  return graph.with_annotations(std::move(annotations));
}

GraphHandle GraphHandle::with_annotations(Annotations annotations) const {
  GraphHandle graph = *this;
  if (!annotations.empty())
    graph.annotations_ = std::make_shared<const Annotations>(std::move(annotations));
  return graph;
}

GraphHandle GraphHandle::keeping_annotations(GraphHandle edited) const {
  edited.annotations_ = annotations_;
  return edited;
}

Diagram GraphHandle::drawn() const {
  return annotations_ ? sepset::with_annotations(diagram(), *annotations_) : diagram();
}

const Diagram& GraphHandle::diagram() const { return state_->diagram; }
const NodeSet& GraphHandle::latent() const { return state_->latent; }
const NodeSet& GraphHandle::selected() const { return state_->selected; }
bool GraphHandle::is_checked() const { return state_->model.peek() != nullptr; }

NameList GraphHandle::flagged(const std::string& flag) const {
  return names().of(diagram().flagged(flag_key(flag)));
}

std::size_t GraphHandle::size() const {
  return state_->size.get([&] { return graph().size() + graph().edge_count(); });
}

const Model& GraphHandle::model() const {
  return state_->model.get([&] { return naming_source([&] { return read_model(diagram()); }); });
}

const Model& GraphHandle::observed_model() const {
  if (latent().empty() && selected().empty()) return model();
  return state_->observed_model.get(
      [&] { return naming_source([&] { return read_observed_model(diagram()); }); });
}

const CausalGraph& GraphHandle::causal() const {
  return state_->causal.get([&] {
    const Model& read = model();
    return naming_source([&] { return CausalGraph(diagram(), read); });
  });
}

bool GraphHandle::is_read_causally() const { return state_->causal.peek() != nullptr; }

NodeSet GraphHandle::nodes(const NameList& names) const {
  return naming_source([&] { return graph().names().at(names); });
}

NameList GraphHandle::parents(const NameList& of) const {
  return names().of(one_step(graph(), nodes(of), kBackArrow));
}

NameList GraphHandle::children(const NameList& of) const {
  return names().of(one_step(graph(), nodes(of), kArrow));
}

NameList GraphHandle::spouses(const NameList& of) const {
  return names().of(one_step(graph(), nodes(of), kBidirected));
}

NameList GraphHandle::neighbours(const NameList& of) const {
  return names().of(one_step(graph(), nodes(of), kLine));
}

NameList GraphHandle::adjacents(const NameList& of) const {
  return names().of(one_step(graph(), nodes(of), std::nullopt));
}

NameList GraphHandle::ancestors(const NameList& of) const {
  return names().of(any_steps(graph(), nodes(of), kBackArrow));
}

NameList GraphHandle::descendants(const NameList& of) const {
  return names().of(any_steps(graph(), nodes(of), kArrow));
}

GraphHandle GraphHandle::subgraph(const NameList& kept) const {
  const NodeSet dropped = subtract(all_nodes(graph().size()), nodes(kept));
  return keeping_annotations(built_like(builder_of(diagram(), dropped), diagram()));
}

GraphHandle GraphHandle::with_nodes(const NameList& added) const {
  DiagramBuilder builder = builder_of(diagram());
  for (const std::string& name : added) builder.node(name);
  return built_like(std::move(builder), diagram());
}

GraphHandle GraphHandle::without_nodes(const NameList& removed) const {
  return keeping_annotations(built_like(builder_of(diagram(), nodes(removed)), diagram()));
}

GraphHandle GraphHandle::with_edges(const std::vector<NamedEdge>& added) const {
  DiagramBuilder builder = builder_of(diagram());
  for (const NamedEdge& edge : added) {
    throw_if_cancelled();
    const Node from = builder.node(edge.from);
    builder.edge(from, builder.node(edge.to), type_of(edge));
  }
  return built_like(std::move(builder), diagram());
}

GraphHandle GraphHandle::without_edges(const std::vector<NamedEdge>& removed) const {
  std::set<Edge> dropped;
  for (const NamedEdge& named : removed) {
    const Edge edge{nodes({named.from})[0], nodes({named.to})[0], type_of(named)};
    if (!std::ranges::binary_search(graph().links(edge.from), Link{edge.to, edge.ends}))
      fail("the graph has no edge {}", graph().describe(edge));
    dropped.insert(edge.canonical());
  }
  return built_like(builder_of(diagram(), {}, dropped), diagram());
}

GraphHandle GraphHandle::with_kind(std::optional<Kind> kind) const {
  Diagram edited = diagram();
  edited.kind = kind;
  return keeping_annotations(GraphHandle(std::move(edited)));
}

GraphHandle GraphHandle::with_flag(const std::string& flag, const NameList& marked) const {
  const std::string key = flag_key(flag);
  Diagram edited = diagram();
  for (auto& entry : edited.node_attributes) entry.second.erase(key);
  for (const Node v : nodes(marked)) edited.node_attributes[v][key] = "";
  std::erase_if(edited.node_attributes, [](const auto& entry) { return entry.second.empty(); });
  return keeping_annotations(GraphHandle(std::move(edited)));
}

bool GraphHandle::operator==(const GraphHandle& other) const {
  const auto same_nodes = [&](std::string_view flag) {
    return diagram().flagged(std::string(flag)) == other.diagram().flagged(std::string(flag));
  };
  return diagram().kind == other.diagram().kind && graph() == other.graph() &&
         std::ranges::all_of(kNodeFlags.words, same_nodes);
}

std::size_t GraphHandle::hash() const {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t value) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 29) ^ value) * kGoldenRatio;
  };
  for (Node v = 0; v < graph().size(); ++v) {
    mix(std::hash<std::string>{}(names()[v]));
    for (const Link& link : graph().links(v)) {
      mix(link.node);
      mix(static_cast<std::uint64_t>(link.ends.far));
    }
  }
  return hash;
}

}  // namespace sepset::api
