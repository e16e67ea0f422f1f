// Maximum likelihood for categories under a DAG, an MVR chain graph or a MAG, with the deviance
// test and BIC (Evans and Richardson 2010, 2014). The model has the graph's independences and no
// other constraint. The likelihood is a product over districts; district_fit.hpp fits one.
//
// Cost: O(rows * (nodes + edges)) to count, and then that of the districts. The table of all nodes
// is never built.
#pragma once

#include "sepset/stats/fit/district.hpp"
#include "sepset/stats/fit/table_fit.hpp"

namespace sepset {

/// P(head | tail), for the combinations of the tail that occur. The data say nothing of the others.
struct HeadProbabilities {
  struct Row {
    std::vector<Level> given;  ///< For each node of the tail.
    std::size_t rows;          ///< Of the data, with these levels.
    /// For each combination of the head, whose last node changes fastest.
    std::vector<double> probabilities;
  };

  NodeSet head;
  NodeSet tail;
  std::vector<Row> rows;
};

struct CategoricalFit : TableFit {
  std::vector<std::vector<std::string>> levels;  ///< By node: those in the rows that were used.
  std::vector<HeadProbabilities> tables;         ///< By district, and then by size.
};

/// Fits the rows that are complete in the model's nodes, which must all be categories. Throws if
/// every equivalent graph has `--` edges, or a district is past the limits of district.hpp.
CategoricalFit fit_categories(const Dataset& data, const Model& model, const Context& context = {});

}  // namespace sepset
