#include "sepset/io/knowledge/arc_list.hpp"

#include <algorithm>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/io/formats/csv_cells.hpp"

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
        "a list of arcs starts with the header from, to; a Tetrad file starts with /knowledge");
  }
  const ArcColumns columns{*from, *to, place("type"), first.size(), true};
  for (std::size_t i = 1; i < first.size(); ++i) {  // the first may hold row names
    if (i == columns.from || i == columns.to || i == columns.type) continue;
    lines.refuse(fmt::format("the column '{}' is none of from, to and type; remove it", first[i]));
  }
  return columns;
}

ArcType arc_type(const std::string& word, const KnowledgeLines& lines) {
  const std::string lower = lowercase(word);
  if (lower == "whitelist" || lower == "require") return ArcType::required;
  if (lower == "blacklist" || lower == "forbid") return ArcType::forbidden;
  try {
    return kArcTypes.parse(word);
  } catch (const Error& error) {
    lines.refuse(error.what());
  }
}

void require_full_row(ArcCells& cells, const ArcColumns& columns, const KnowledgeLines& lines) {
  // R's write.table numbers the rows, and leaves that column out of the header.
  if (columns.named && cells.size() == columns.count + 1 && parse_number(cells[0])) {
    cells.erase(cells.begin());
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

void ArcLists::read(const Text& text, std::optional<ArcType> type) {
  KnowledgeLines lines(text, names_);
  const char delimiter = header_delimiter(lines.peek());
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
    if (from != to) {
      arcs_[static_cast<std::size_t>(*type)].emplace(*from, *to);
    } else if (type == ArcType::required || type == ArcType::adjacent) {
      lines.refuse(fmt::format("'{}' cannot be joined to itself; remove the row", names_[*from]));
    }
  }
  lines.require_known();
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
