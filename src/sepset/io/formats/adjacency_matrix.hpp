// Adjacency matrices in the conventions of other programs. The same numbers are different graphs
// in different conventions, so the caller names one. Time and memory are O(n²).
#pragma once

#include "sepset/graph/diagram.hpp"

namespace sepset {

enum class MatrixConvention : std::uint8_t {
  pcalg_cpdag,
  pcalg_pag,
  bnlearn,
  amp,
  causal_learn,
  ggm
};

inline constexpr Vocabulary<MatrixConvention, 6> kMatrixConventions{
    "matrix convention",
    {"pcalg-cpdag", "pcalg-pag", "bnlearn-amat", "amp-amat", "causal-learn", "ggm"}};

inline constexpr std::size_t kMostMatrixNodes = 5000;

struct AdjacencyMatrix {
  std::vector<std::string> names;  ///< Of the rows and of the columns, in any order.
  std::vector<int> entries;        ///< Row after row.
};

/// With sorted names. Throws if the convention cannot hold the graph.
AdjacencyMatrix to_matrix(const Diagram& diagram, MatrixConvention convention);

/// Throws, naming the pair, at entries that mean nothing in the convention.
Diagram from_matrix(const AdjacencyMatrix& matrix, MatrixConvention convention);

/// A delimited table whose header has the names. Rows may start with their names, or be numbered.
AdjacencyMatrix parse_matrix(std::string_view text);

/// CSV, with the names in the header and in the first column.
std::string format_matrix(const Diagram& diagram, MatrixConvention convention);

}  // namespace sepset
