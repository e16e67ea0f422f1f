// The shape of each edge's relation, as a few numbers that show no row: a binned scatter plot
// (Cattaneo, Crump, Farrell and Feng 2024).
//
// The rows are put in bins by one variable: its categories, or groups of about equal size. Each bin
// gets the mean of the other variable, or the shares of its categories. As in an analysis of
// covariance, the means are adjusted linearly for what the edge's size holds fixed, and for the
// regime. Nothing is given of a bin or a category with fewer than `kLeastRowsInBin` rows, nor
// the range of any bin.
//
// Cost: O(n log n + n k²) for an edge with k covariates, of at most 20,000 evenly spaced rows.
#pragma once

#include "sepset/learn/learn.hpp"

namespace sepset {

inline constexpr std::size_t kLeastRowsInBin = 10;
inline constexpr std::size_t kMostBins = 10;

struct Relation {
  struct Bin {
    std::size_t rows = 0;
    double mean = 0;         ///< Of x, if that is a number.
    std::string level = {};  ///< Otherwise its category.
  };
  struct Series {
    std::optional<std::string> level;  ///< The category of y whose shares these are, if any.
    std::vector<double> means = {};    ///< By bin.
    /// Their standard errors. None for rows that are weighted, or depend on each other.
    std::vector<double> errors = {};
  };

  Node x;
  Node y;
  NodeSet given = {};  ///< Empty also where the rows are too few to adjust.
  bool is_within_regimes = false;
  bool x_is_categorical = false;
  bool y_is_position = false;  ///< The means are of positions, from 1, among ordered words.
  std::vector<Bin> bins = {};
  std::vector<Series> series = {};
};

/// Of each edge that has two bins or more. None from a covariance matrix, or for more edges than a
/// report draws.
std::vector<Relation> relations(const Dataset& data, const Learned& learned,
                                const Context& context);

}  // namespace sepset
