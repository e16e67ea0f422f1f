// What the labels of a column of codes stand for: a number, a word or a missing value. Questions
// about the cells are answered from the labels and their counts.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "sepset/data/dataset.hpp"
#include "sepset/data/markers.hpp"
#include "sepset/data/table.hpp"

namespace sepset {

/// The label of a number as a level.
std::string spell_number(double value);

class LabelMeanings {
 public:
  /// The order is that of levels.
  struct Meaning {
    enum Kind : std::uint8_t { number, word, missing };
    Kind kind = missing;
    double value = 0;
    std::string_view text = {};

    friend auto operator<=>(const Meaning&, const Meaning&) = default;
  };

  LabelMeanings() = default;
  /// The source must outlive this. With `keeps_labels`, labels of one number stay apart.
  LabelMeanings(const TableColumn& source, const MissingMarkers& markers, bool keeps_labels);

  /// Those that occur.
  const std::set<double>& numbers() const { return numbers_; }
  const std::set<std::string_view>& words() const { return words_; }
  std::size_t number_cells() const { return number_cells_; }
  std::size_t word_cells() const { return word_cells_; }

  bool most_cells_are_words_that(const std::function<bool(std::string_view)>& holds) const;
  /// Among the cells that are not missing.
  std::optional<StrayWord> first_cell(const std::function<bool(const Meaning&)>& holds) const;
  StrayWord first_word() const;
  /// Such as "1 = 1.0", for each number that has several labels.
  std::vector<std::string> merged_spellings() const;

  /// Turns every word into the number that value(word) gives, or for NaN into a missing value.
  void convert_words(const std::function<double(std::string_view)>& value);

  /// The number in each cell, or NaN.
  std::vector<double> values() const;
  /// The source's codes as categories, with the levels sorted or in the order of the labels.
  Column categories(std::vector<Level> codes, bool keeps_order) const;

 private:
  void mean_number(std::size_t code, double value);

  const TableColumn* source_ = nullptr;
  std::vector<std::size_t> counts_;  // by code
  std::vector<Meaning> meanings_;    // by code
  std::set<double> numbers_;
  std::set<std::string_view> words_;
  std::size_t number_cells_ = 0;
  std::size_t word_cells_ = 0;
};

}  // namespace sepset
