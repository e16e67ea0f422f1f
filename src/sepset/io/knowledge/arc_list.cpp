#include "sepset/io/knowledge/arc_list.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/io/formats/csv_cells.hpp"
#include "sepset/io/formats/tetrad_graph.hpp"

namespace sepset {
namespace {

using ArcCells = std::vector<std::string>;

constexpr Vocabulary<ArcType, 4> kArcTypes = {"type",
                                              {"required", "forbidden", "adjacent", "apart"}};

struct ArcColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> type;
  std::size_t count = 2;
  bool named = false;

  bool is_remark(std::size_t column) const {
    return column != from && column != to && column != type;
  }
};

ArcColumns arc_columns(ArcCells first, const KnowledgeLines& lines) {
  for (std::string& cell : first) cell = lowercase(cell);
  const auto place = [&](std::string_view name) -> std::optional<std::size_t> {
    const auto found = std::ranges::find(first, name);
    return found == first.end() ? std::nullopt : std::optional(found - first.begin());
  };
  const auto from = place("from");
  const auto to = place("to");
  if (!from || !to) {
    if (first.size() == 2) return {};
    if (first.size() == 3 && std::ranges::count(kArcTypes.words, first[2]) > 0) {
      return {.type = 2, .count = 3};
    }
    lines.refuse(
        "a list of arcs starts with the header from, to, and a Tetrad file with /knowledge; "
        "convert an adjacency matrix to graph text first");
  }
  // bnlearn's table of strengths lists every pair, however weak.
  if (place("strength")) {
    lines.refuse("the column 'strength' is not read; keep the rows that you mean, and remove it");
  }
  return {*from, *to, place("type"), first.size(), true};
}

std::optional<ArcType> arc_type_named(const std::string& word) {
  const std::string lower = lowercase(word);
  if (lower == "whitelist" || lower == "require") return ArcType::required;
  if (lower == "blacklist" || lower == "forbid") return ArcType::forbidden;
  if (std::ranges::count(kArcTypes.words, lower) == 0) return std::nullopt;
  return kArcTypes.parse(lower);
}

ArcType arc_type(const std::string& word, const KnowledgeLines& lines) {
  if (const auto type = arc_type_named(word)) return *type;
  lines.refuse(fmt::format("unknown type '{}'; choose one of {}", word, kArcTypes.choices()));
}

// A column that says what each arc is must not be passed over as remarks.
void require_plain_remarks(const ArcCells& cells, const ArcColumns& columns, ArcType type,
                           const KnowledgeLines& lines) {
  for (std::size_t i = 0; i < columns.count; ++i) {
    if (!columns.is_remark(i)) continue;
    if (arc_type_named(cells[i]).value_or(type) != type) {
      lines.refuse(fmt::format(
          "the arc would be {}, but a remark says '{}'; name that column 'type', and give the file "
          "to --knowledge",
          kArcTypes(type), cells[i]));
    }
    if (parse_any_symbol(cells[i]).value_or(kArrow) != kArrow) {
      lines.refuse(fmt::format(
          "each row is an arrow, but a remark says '{}'; remove the row or the remark", cells[i]));
    }
  }
}

bool is_arc_row(const ArcCells& cells, const Names& names) {
  if (cells.size() < 2 || !names.find(cells[0]) || !names.find(cells[1])) return false;
  return cells.size() == 2 || arc_type_named(cells[2]) || cells[2].starts_with('#') ||
         cells[2].starts_with("//");
}

// Only a header shows that the lines above it are titles. Without one, just `sep=` is passed over.
std::optional<TableStart> start_of_list(const Text& text, const Names& names) {
  const KnowledgeLines top(text, names);
  const std::size_t first =
      top.peek().starts_with("sep=")
          ? KnowledgeLines(text, names, text.next_line(top.position())).position()
          : top.position();
  const auto row = find_table(text, [&](const ArcCells& cells, char delimiter) {
    return is_arc_header(cells, delimiter) || is_arc_row(cells, names);
  });
  if (row && row->offset == first) return row;
  return find_table(text, is_arc_header);
}

bool has_unknown_direction(Ends ends, std::optional<Kind> kind) {
  return ends == kCircles || (ends == kLine && kind.value_or(Kind::pdag) <= Kind::pdag);
}

void require_full_row(ArcCells& cells, const ArcColumns& columns, const KnowledgeLines& lines) {
  // R's write.table numbers the rows, and leaves that column out of the header.
  if (columns.named && cells.size() == columns.count + 1 && parse_number(cells[0])) {
    cells.erase(cells.begin());
  }
  // Remarks at the end may be missing, or hold the delimiter.
  if (columns.is_remark(columns.count - 1) &&
      cells.size() > std::max({columns.from, columns.to, columns.type.value_or(0)})) {
    cells.resize(columns.count);
  }
  if (cells.size() != columns.count) {
    lines.refuse(fmt::format("the row has {}, not {}; give one arc a line, and quote odd names",
                             counted(cells.size(), "cell"), columns.count));
  }
  if (cells[columns.from].empty() || cells[columns.to].empty()) {
    lines.refuse("a name is empty; fill it in or remove the row");
  }
}

}  // namespace

bool is_arc_list(const Text& text, const Names& names) {
  return start_of_list(text, names).has_value();
}

void ArcLists::read(const Text& text, std::optional<ArcType> type) {
  const std::optional<TableStart> start = start_of_list(text, names_);
  KnowledgeLines lines(text, names_, start ? start->offset : 0);
  const char delimiter = start ? start->delimiter : header_delimiter(lines.peek());
  ArcCells cells = lines.next(delimiter);
  if (cells.empty()) fail("the file states nothing; fill it in or leave its option out");
  const ArcColumns columns = arc_columns(cells, lines);
  if (type && columns.type) lines.refuse("this list has types of its own; give it to --knowledge");
  if (!type && !columns.type) {
    lines.refuse(
        "a plain list does not say whether its arcs are required or forbidden; give it as "
        "--require FILE or --forbid FILE, or add a column 'type'");
  }
  if (columns.named) cells = lines.next(delimiter);
  for (; !cells.empty(); cells = lines.next(delimiter)) {
    require_full_row(cells, columns, lines);
    if (columns.type) type = arc_type(cells[*columns.type], lines);
    const auto from = lines.variable(cells[columns.from]);
    const auto to = lines.variable(cells[columns.to]);
    if (!from || !to || !type) continue;
    require_plain_remarks(cells, columns, *type, lines);
    if (from != to) {
      arcs_[static_cast<std::size_t>(*type)].emplace(*from, *to);
    } else if (type == ArcType::required || type == ArcType::adjacent) {
      lines.refuse(fmt::format("'{}' cannot be joined to itself; remove the row", names_[*from]));
    }
  }
  lines.require_known();
}

void ArcLists::add_graph(const Diagram& diagram, ArcType type) {
  const Graph& graph = diagram.graph;
  const NodeSet latent = diagram.flagged("latent");
  const auto variable = [&](Node v) { return names_.find(graph.names()[v]); };
  const auto is_hidden = [&](Node v) { return contains(latent, v) && !variable(v); };
  NodePairs& arcs = arcs_[static_cast<std::size_t>(type)];
  std::set<std::string> unknown;
  for (const Edge& edge : graph.edges()) {
    if (is_hidden(edge.from) || is_hidden(edge.to)) continue;
    const bool either_way = has_unknown_direction(edge.ends, diagram.kind);
    if (edge.from == edge.to || (edge.ends != kArrow && !either_way)) {
      fail(
          "the edge {} cannot be {}; draw arrows between two variables, or -- in a pdag for both "
          "directions",
          graph.describe(edge), kArcTypes(type));
    }
    const auto from = variable(edge.from);
    const auto to = variable(edge.to);
    if (!from) unknown.insert(graph.names()[edge.from]);
    if (!to) unknown.insert(graph.names()[edge.to]);
    if (!from || !to) continue;
    arcs.emplace(*from, *to);
    if (either_way) arcs.emplace(*to, *from);
  }
  require_variables(unknown, names_);
}

void ArcLists::add_to(KnowledgeSpec& spec) const {
  auto [required, forbidden, adjacent, apart] = arcs_;
  for (const auto& arc : required) forbidden.erase(arc);
  const auto add = [&](const NodePairs& arcs, const NodePairs& pairs, KnowledgeSpec::Pairs& one_way,
                       KnowledgeSpec::Pairs& both_ways) {
    NodePairs unordered;
    for (const auto& [a, b] : pairs) unordered.insert(std::minmax(a, b));
    for (const auto& [a, b] : arcs) {
      if (arcs.contains({b, a})) {
        unordered.insert(std::minmax(a, b));
      } else {
        one_way.emplace_back(names_[a], names_[b]);
      }
    }
    std::ranges::move(named_pairs(unordered, names_), std::back_inserter(both_ways));
  };
  add(required, adjacent, spec.required, spec.adjacent);
  add(forbidden, apart, spec.forbidden, spec.apart);
}

}  // namespace sepset
