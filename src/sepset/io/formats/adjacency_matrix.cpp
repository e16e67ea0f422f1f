#include "sepset/io/formats/adjacency_matrix.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/io/formats/csv_cells.hpp"
#include "sepset/io/formats/format_limits.hpp"

namespace sepset {
namespace {

using PairEdges = std::vector<Ends>;      // between a and b, seen from a, sorted
using PairEntries = std::pair<int, int>;  // M[a,b] and M[b,a]

struct MatrixCode {
  std::optional<Kind> with_lines;
  std::map<PairEdges, PairEntries> entries = {};
  std::map<PairEntries, PairEdges> edges = {};

  // Adds the view from b too.
  void add(PairEdges types, int ab, int ba) {
    for (const PairEntries& pair : {PairEntries{ab, ba}, PairEntries{ba, ab}}) {
      std::ranges::sort(types);
      entries[types] = pair;
      edges[pair] = types;
      for (Ends& ends : types) ends = ends.reversed();
    }
  }
};

MatrixCode arc_code(Ends one_way, Kind with_lines) {
  MatrixCode code{with_lines};
  code.add({one_way}, 1, 0);
  code.add({kLine}, 1, 1);
  return code;
}

// `numbers` stand for a tail, a head and a circle.
MatrixCode mark_code(std::array<int, 3> numbers, bool at_row, std::optional<Kind> with_lines) {
  MatrixCode code{with_lines};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const Ends ends{static_cast<Mark>(i), static_cast<Mark>(j)};
      code.add({at_row ? ends : ends.reversed()}, numbers[i], numbers[j]);
    }
  }
  return code;
}

MatrixCode ggm_code() {
  constexpr std::array kTypes = {kArrow, kBackArrow, kLine, kBidirected};
  MatrixCode code;
  for (int set = 1; set < 1 << kTypes.size(); ++set) {
    const auto has = [&](std::size_t i) { return set >> i & 1; };
    PairEdges types;
    for (std::size_t i = 0; i < kTypes.size(); ++i) {
      if (has(i) != 0) types.push_back(kTypes[i]);
    }
    const int symmetric = 10 * has(2) + 100 * has(3);
    code.add(types, symmetric + has(0), symmetric + has(1));
  }
  return code;
}

MatrixCode matrix_code(MatrixConvention convention) {
  switch (convention) {
    case MatrixConvention::pcalg_cpdag:
      return arc_code(kBackArrow, Kind::pdag);
    case MatrixConvention::pcalg_pag:
      return mark_code({3, 2, 1}, false, Kind::mag);
    case MatrixConvention::bnlearn:
      return arc_code(kArrow, Kind::pdag);
    case MatrixConvention::amp:
      return arc_code(kArrow, Kind::amp);
    case MatrixConvention::ggm:
      return ggm_code();
    case MatrixConvention::causal_learn:
      break;
  }
  MatrixCode code = mark_code({-1, 1, 2}, true, std::nullopt);
  code.add({kArrow, kBidirected}, 4, 5);
  return code;
}

Diagram with_matrix_kind(Graph graph, MatrixConvention convention) {
  if (convention == MatrixConvention::causal_learn) return with_evident_kind(std::move(graph));
  return with_implied_kind(std::move(graph), matrix_code(convention).with_lines);
}

void require_matrix_size(std::size_t nodes) {
  if (nodes == 0) fail("a matrix needs a node; use another format");
  if (nodes > kMostMatrixNodes) {
    fail("{} nodes are more than a matrix's limit of {}; use another format", nodes,
         kMostMatrixNodes);
  }
}

int matrix_entry(const std::string& cell) {
  const std::optional<double> value = parse_number(cell);
  if (!value || *value != std::floor(*value) || std::abs(*value) > 1e6) {
    fail("'{}' is no code of an edge; entries are small whole numbers, and 0 for no edge", cell);
  }
  return static_cast<int>(*value);
}

// A title is one cell, or words. A matrix that spaces part is therefore read from the top.
bool is_matrix_header(const std::vector<std::string>& cells, char delimiter) {
  return delimiter != kSpaces && cells.size() > 1 && !cells[0].starts_with("# ");
}

// For each column, the row that has its name. Rows that are only numbered stay in order.
std::vector<std::size_t> rows_by_label(const std::vector<std::string>& names,
                                       const std::vector<std::string>& labels, bool may_number) {
  std::vector<std::size_t> rows;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(labels, name);
    if (found == labels.end()) break;
    rows.push_back(found - labels.begin());
  }
  if (rows.size() == names.size()) return rows;
  const std::string& unmatched = names[rows.size()];
  rows.resize(names.size());
  std::iota(rows.begin(), rows.end(), 0);
  const auto is_numbered = [&](std::size_t i) {
    return may_number && labels[i] == std::to_string(i + (labels[0] == "0" ? 0 : 1));
  };
  if (!labels.empty() && !std::ranges::all_of(rows, is_numbered)) {
    fail("no row is named '{}'; the rows and the columns need the same names", unmatched);
  }
  return rows;
}

}  // namespace

AdjacencyMatrix to_matrix(const Diagram& diagram, MatrixConvention convention) {
  const Graph& graph = diagram.graph;
  const std::string_view format = kMatrixConventions(convention);
  const std::size_t n = graph.size();
  require_matrix_size(n);
  require_all_observed(diagram, format);
  const MatrixCode code = matrix_code(convention);
  AdjacencyMatrix matrix{graph.names().all(), std::vector<int>(n * n)};
  for (Node a = 0; a < graph.size(); ++a) {
    std::map<Node, PairEdges> pairs;
    for (const Link& link : graph.links(a)) pairs[link.node].push_back(link.ends);
    for (const auto& [b, types] : pairs) {
      const auto found = code.entries.find(types);
      if (a == b || found == code.entries.end()) {
        std::vector<std::string> edges;
        for (const Ends ends : types) edges.push_back(graph.describe(Edge{a, b, ends}));
        cannot_hold(format, join(edges, " together with "));
      }
      matrix.entries[a * n + b] = found->second.first;
    }
  }
  require_same_reading(diagram, with_matrix_kind(graph, convention), format);
  return matrix;
}

Diagram from_matrix(const AdjacencyMatrix& matrix, MatrixConvention convention) {
  const std::size_t n = matrix.names.size();
  require_matrix_size(n);
  if (matrix.entries.size() != n * n) {
    fail("a matrix of {} needs {} entries, not {}", counted(n, "name"), n * n,
         matrix.entries.size());
  }
  const Names names(matrix.names);
  if (names[0].empty()) fail("a column has no name; fill it in");
  const MatrixCode code = matrix_code(convention);
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < n; ++i) {
    const std::string& row = matrix.names[i];
    if (matrix.entries[i * n + i] != 0) fail("the diagonal must be 0, and is not at '{}'", row);
    for (std::size_t j = i + 1; j < n; ++j) {
      const PairEntries pair{matrix.entries[i * n + j], matrix.entries[j * n + i]};
      if (pair == PairEntries{}) continue;
      const std::string& column = matrix.names[j];
      const auto found = code.edges.find(pair);
      if (found == code.edges.end()) {
        fail("[{0}, {1}] = {2} with [{1}, {0}] = {3} is no edge in {4}; check the convention", row,
             column, pair.first, pair.second, kMatrixConventions(convention));
      }
      for (const Ends ends : found->second)
        edges.push_back({names.at(row), names.at(column), ends});
    }
  }
  return with_matrix_kind(Graph(names, edges), convention);
}

AdjacencyMatrix parse_matrix(std::string_view text) {
  std::vector<std::string> names;
  std::size_t count = 0;
  for_each_record(text, is_matrix_header, [&](std::vector<std::string> cells) {
    if (count++ == 0) names = std::move(cells);
    if (count > kMostMatrixNodes + 1)
      fail("the matrix has more rows than the limit of {}", kMostMatrixNodes);
  });
  const std::size_t n = std::max<std::size_t>(count, 1) - 1;
  const bool has_corner = n > 0 && names.size() == n + 1 && !parse_number(names[0]);
  if (n == 0 || (names.size() != n && !has_corner)) {
    fail("found {} under a header of {}; a matrix is square, and has its names in the first line",
         counted(n, "row"), counted(names.size(), "cell"));
  }
  const bool may_number = !has_corner || names[0].empty();
  if (has_corner) names.erase(names.begin());
  std::vector<std::string> labels;
  std::vector<int> entries;
  std::size_t width = has_corner ? n + 1 : 0;
  count = 0;
  for_each_record(text, is_matrix_header, [&](const std::vector<std::string>& cells) {
    if (count++ == 0) return;
    if (width == 0) width = std::clamp(cells.size(), n, n + 1);
    if (cells.size() != width) fail("the row has {}, not {}", counted(cells.size(), "cell"), width);
    if (width > n) labels.push_back(cells[0]);
    for (const std::string& cell : std::span(cells).last(n)) entries.push_back(matrix_entry(cell));
  });
  AdjacencyMatrix matrix{names, {}};
  for (const std::size_t row : rows_by_label(names, labels, may_number)) {
    std::ranges::copy(std::span(entries).subspan(row * n, n), std::back_inserter(matrix.entries));
  }
  return matrix;
}

std::string format_matrix(const Diagram& diagram, MatrixConvention convention) {
  const AdjacencyMatrix matrix = to_matrix(diagram, convention);
  const auto cells = name_cells(diagram.graph.names(), kMatrixConventions(convention));
  std::string text = "," + join(cells, ",") + "\n";
  auto entry = matrix.entries.begin();
  for (const std::string& name : cells) {
    text += name;
    for (std::size_t j = 0; j < cells.size(); ++j) (text += ',') += std::to_string(*entry++);
    text += '\n';
  }
  return text;
}

}  // namespace sepset
