#include "sepset/io/formats/dagitty.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/io/formats/format_limits.hpp"
#include "sepset/io/formats/line_pieces.hpp"
#include "sepset/io/formats/old_dagitty.hpp"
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

// dagitty knows no exponent and no plus sign. Other numbers keep their spelling.
std::optional<std::string> plain_decimal(std::string_view text) {
  const std::optional<double> value = parse_number(text);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  if (text.find_first_of("eE+") == std::string_view::npos) return std::string(text);
  for (int decimals = 0;; ++decimals) {
    std::string plain = fmt::format("{:.{}f}", *value, decimals);
    if (parse_number(plain) == value) return plain;
  }
}

// The brackets of a Python tuple or list are dropped, and so is Graphviz's `!`.
std::string plain_coordinates(const std::string& key, const std::string& value, std::size_t count) {
  std::string bare = value;
  std::erase_if(bare,
                [](char c) { return std::string_view("()[]!").find(c) != std::string::npos; });
  std::vector<std::string> numbers;
  std::string_view rest = bare;
  while (numbers.size() < count) {
    const auto number = plain_decimal(trim(take_until(rest, ",")));
    if (!number) break;
    numbers.push_back(*number);
  }
  if (numbers.size() < count || !rest.empty()) {
    cannot_hold("dagitty",
                fmt::format("the attribute {}={:?}, which is not {} numbers", key, value, count));
  }
  return join(numbers, ",");
}

// `coordinates` is the attribute that dagitty reads as `count` numbers.
void fit_to_dagitty(Attributes& attributes, std::string_view coordinates, std::size_t count) {
  for (auto& [key, value] : attributes) {
    if (!std::ranges::all_of(key, is_plain_letter)) {
      cannot_hold("dagitty", fmt::format("the attribute {:?}={:?}", key, value));
    }
    if (key == coordinates) value = plain_coordinates(key, value, count);
    require_dagitty_text(value);
  }
}

}  // namespace

Diagram parse_dagitty(std::string_view text) {
  return is_old_dagitty(text) ? parse_old_dagitty(text) : parse_graph_text(text);
}

std::string format_dagitty(const Diagram& diagram) {
  const Graph& graph = diagram.graph;
  for (const std::string& name : graph.names().all()) {
    if (std::ranges::count(kDagittyReserved, name) > 0) {
      cannot_hold("dagitty", "a node named " + name);
    }
    require_dagitty_text(name);
  }
  Diagram copy = diagram;
  fit_to_dagitty(copy.attributes, "bb", 4);
  for (auto& entry : copy.node_attributes) fit_to_dagitty(entry.second, "pos", 2);
  for (auto& entry : copy.edge_attributes) fit_to_dagitty(entry.second, "pos", 2);
  if (diagram.kind && *diagram.kind <= Kind::pag) return format_graph_text(copy);

  for (const Kind with_lines : {Kind::pdag, Kind::mag}) {
    copy.kind = with_implied_kind(graph, with_lines).kind.value_or(Kind::dag);
    if (reads_alike(diagram, copy)) return format_graph_text(copy);
  }
  cannot_hold("dagitty", "this chain graph, which has other separations under each of its headers");
}

}  // namespace sepset
