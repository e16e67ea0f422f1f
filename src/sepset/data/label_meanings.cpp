#include "sepset/data/label_meanings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/moments.hpp"

namespace sepset {

std::string spell_number(double value) { return fmt::format("{}", value + 0.0); }  // -0 becomes 0

LabelMeanings::LabelMeanings(const TableColumn& source, const MissingMarkers& markers,
                             bool keeps_labels)
    : source_(&source) {
  require_labelled_codes(source);
  counts_ = count_codes(source.codes, source.labels.size());
  meanings_.resize(counts_.size());
  // Among words alone, `inf` is one more, as beside `sup`.
  const auto is_word = [&](const std::string& label) {
    return !markers.matches(label) && !parse_number(label);
  };
  const auto is_finite = [](const std::string& label) {
    return std::isfinite(parse_number(label).value_or(NAN));
  };
  const bool has_numbers =
      std::ranges::any_of(source.labels, is_finite) || std::ranges::none_of(source.labels, is_word);
  for (std::size_t code = 0; code < source.labels.size(); ++code) {
    const std::string& label = source.labels[code];
    if (counts_[code] == 0 || markers.matches(label)) continue;
    if (const auto value = has_numbers ? parse_number(label) : std::nullopt) {
      mean_number(code, *value);
      if (keeps_labels) meanings_[code].text = label;
    } else {
      meanings_[code] = {Meaning::word, 0, label};
      words_.insert(label);
      word_cells_ += counts_[code];
    }
  }
}

void LabelMeanings::mean_number(std::size_t code, double value) {
  meanings_[code] = {Meaning::number, value};
  numbers_.insert(value);
  number_cells_ += counts_[code];
}

bool LabelMeanings::most_cells_are_words_that(
    const std::function<bool(std::string_view)>& holds) const {
  std::size_t cells = 0;
  for (std::size_t code = 0; code < meanings_.size(); ++code) {
    if (meanings_[code].kind == Meaning::word && holds(meanings_[code].text))
      cells += counts_[code];
  }
  return 2 * cells > word_cells_ + number_cells_;
}

std::optional<StrayWord> LabelMeanings::first_cell(
    const std::function<bool(const Meaning&)>& holds) const {
  std::vector<bool> wanted;
  wanted.reserve(meanings_.size());
  for (const Meaning& m : meanings_) wanted.push_back(m.kind != Meaning::missing && holds(m));
  const auto cell = std::ranges::find_if(source_->codes, [&](Level code) { return wanted[code]; });
  if (cell == source_->codes.end()) return std::nullopt;
  return StrayWord{source_->labels[*cell], static_cast<std::size_t>(cell - source_->codes.begin())};
}

StrayWord LabelMeanings::first_word() const {
  return first_cell([](const Meaning& m) { return m.kind == Meaning::word; }).value_or(StrayWord{});
}

std::vector<std::string> LabelMeanings::merged_spellings() const {
  std::map<double, std::set<std::string>> spellings;
  for (std::size_t code = 0; code < source_->labels.size(); ++code) {
    if (meanings_[code].kind == Meaning::number)
      spellings[meanings_[code].value].insert(source_->labels[code]);
  }
  std::vector<std::string> merged;
  for (const auto& [value, labels] : spellings) {
    if (labels.size() > 1) merged.push_back(join(std::vector(labels.begin(), labels.end()), " = "));
  }
  return merged;
}

void LabelMeanings::convert_words(const std::function<double(std::string_view)>& value) {
  for (std::size_t code = 0; code < meanings_.size(); ++code) {
    if (meanings_[code].kind != Meaning::word) continue;
    const double number = value(meanings_[code].text);
    meanings_[code] = {};
    if (!std::isnan(number)) mean_number(code, number);
  }
  words_.clear();
  word_cells_ = 0;
}

std::vector<double> LabelMeanings::values() const {
  std::vector<double> result;
  result.reserve(source_->codes.size());
  for (const Level code : source_->codes)
    result.push_back(meanings_[code].kind == Meaning::number ? meanings_[code].value : NAN);
  return result;
}

Column LabelMeanings::categories(std::vector<Level> codes, bool keeps_order) const {
  std::vector<Meaning> distinct = meanings_;
  if (!keeps_order) std::ranges::sort(distinct);
  std::map<Meaning, Level> levels;
  Column column;
  column.kind = ColumnKind::label;
  for (const Meaning& meaning : distinct) {
    if (meaning.kind == Meaning::missing ||
        !levels.emplace(meaning, static_cast<Level>(levels.size())).second) {
      continue;
    }
    column.levels.push_back(meaning.text.empty() ? spell_number(meaning.value)
                                                 : std::string(meaning.text));
  }
  levels[Meaning{}] = static_cast<Level>(column.levels.size());
  std::vector<Level> recoded;
  recoded.reserve(meanings_.size());
  for (const Meaning& meaning : meanings_) recoded.push_back(levels[meaning]);
  column.codes = std::move(codes);
  for (Level& code : column.codes) code = recoded[code];
  column.missing = column.codes.size() - number_cells_ - word_cells_;
  return column;
}

}  // namespace sepset
