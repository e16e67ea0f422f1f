#include "sepset/io/formats/dagitty.hpp"

#include "sepset/io/formats/format_limits.hpp"
#include "sepset/io/graph_text.hpp"
#include "sepset/io/text/graph_scanner.hpp"

namespace sepset {
namespace {

// Its two keywords, and the members that every JavaScript object has.
constexpr std::string_view kDagittyReserved[] = {"graph",
                                                 "node",
                                                 "constructor",
                                                 "hasOwnProperty",
                                                 "isPrototypeOf",
                                                 "propertyIsEnumerable",
                                                 "toLocaleString",
                                                 "toString",
                                                 "valueOf",
                                                 "__proto__",
                                                 "__defineGetter__",
                                                 "__defineSetter__",
                                                 "__lookupGetter__",
                                                 "__lookupSetter__"};

// dagitty's only escape is that of the quote.
void require_dagitty_text(const std::string& text) {
  if (quote_name(text).size() != text.size() + 2 + std::ranges::count(text, '"')) {
    cannot_hold("dagitty", fmt::format("the backslash or control character in {:?}", text));
  }
}

void require_dagitty_attributes(const Attributes& attributes) {
  for (const auto& [key, value] : attributes) {
    if (!std::ranges::all_of(key, is_plain_letter) ||
        (key == "pos" && value.find(',') == std::string::npos)) {
      cannot_hold("dagitty", fmt::format("the attribute {:?}={:?}", key, value));
    }
    require_dagitty_text(value);
  }
}

}  // namespace

std::string format_dagitty(const Diagram& diagram) {
  const Graph& graph = diagram.graph;
  for (const std::string& name : graph.names().all()) {
    if (std::ranges::count(kDagittyReserved, name) > 0) {
      cannot_hold("dagitty", "a node named " + name);
    }
    require_dagitty_text(name);
  }
  require_dagitty_attributes(diagram.attributes);
  for (const auto& entry : diagram.node_attributes) require_dagitty_attributes(entry.second);
  for (const auto& entry : diagram.edge_attributes) require_dagitty_attributes(entry.second);
  if (diagram.kind && traits_of(*diagram.kind).in_dagitty) return format_graph_text(diagram);

  Diagram copy = diagram;
  for (const Kind with_lines : {Kind::pdag, Kind::mag}) {
    copy.kind = with_implied_kind(graph, with_lines).kind.value_or(Kind::dag);
    if (reads_alike(diagram, copy)) return format_graph_text(copy);
  }
  cannot_hold("dagitty", "this chain graph, which has other separations under each of its headers");
}

}  // namespace sepset
