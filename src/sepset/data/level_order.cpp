#include "sepset/data/level_order.hpp"

#include <algorithm>
#include <map>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/data/dates.hpp"
#include "sepset/data/letter_case.hpp"

namespace sepset {
namespace {

// `<5`, `5` and `>5` have one number, and the sides -1, 0 and 1.
struct PlaceOnScale {
  double number = 0;
  int side = 0;

  friend auto operator<=>(const PlaceOnScale&, const PlaceOnScale&) = default;
};

bool skip_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found =
      std::ranges::find_if(prefixes, [&](auto each) { return text.starts_with(each); });
  if (found == prefixes.end()) return false;
  text = trim(text.substr(found->size()));
  return true;
}

// Removes a number such as `-1.5`, `2,5` or `10,000` from the start of the text.
std::optional<double> take_leading_number(std::string_view& text) {
  const auto digits_from = [&](std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
  };
  std::size_t end = text.starts_with('-') ? 1 : 0;
  end += digits_from(end);
  std::string number(text.substr(0, end));
  while (end < text.size() && (text[end] == '.' || text[end] == ',') && digits_from(end + 1) > 0) {
    const std::size_t digits = digits_from(end + 1);
    if (text[end] == '.' || digits != 3) number += '.';
    number += text.substr(end + 1, digits);
    end += 1 + digits;
  }
  text.remove_prefix(end);
  return parse_number(number);
}

std::optional<PlaceOnScale> place_on_scale(const std::string& level) {
  if (const auto number = parse_number(level)) return PlaceOnScale{*number, 0};
  if (is_date(level)) return std::nullopt;  // 1/2/2024 comes after 15/1/2024
  const std::string lower = lowercase(level);
  std::string_view text = lower;
  if (skip_any(text, {"(", "["})) {  // an interval, as R and pandas cut numbers
    const auto start = parse_number(trim(text.substr(0, text.find_first_of(",)]"))));
    if (!start) return std::nullopt;
    return PlaceOnScale{*start, lower[0] == '(' ? 1 : 0};
  }
  int side = 0;
  if (skip_any(text, {"<=", "<", "≤", "under ", "below ", "less than ", "up to "})) side = -1;
  if (skip_any(text, {">=", ">", "≥", "over ", "above ", "more than ", "at least "})) side = 1;
  skip_any(text, {"$", "€", "£", "¥", "₹"});
  std::optional<double> number = take_leading_number(text);
  if (!number) return std::nullopt;
  const bool thousands =
      text.starts_with('k') && (text.size() == 1 || text[1] < 'a' || text[1] > 'z');
  if (thousands) *number *= 1000;
  return PlaceOnScale{*number, text.starts_with('+') ? 1 : side};
}

// order[i] becomes level i.
void reorder_levels(Column& column, const std::vector<Level>& order) {
  if (std::ranges::is_sorted(order)) return;
  std::vector<Level> recoded(order.size() + 1, static_cast<Level>(order.size()));
  std::vector<std::string> levels;
  for (const Level level : order) {
    recoded[level] = static_cast<Level>(levels.size());
    levels.push_back(std::move(column.levels[level]));
  }
  column.levels = std::move(levels);
  for (Level& code : column.codes) code = recoded[code];
}

// Finds a level by its label, or else by its number.
class LevelIndex {
 public:
  LevelIndex(const Column& column, bool any_case) : any_case_(any_case) {
    Level level = 0;
    for (const std::string& label : column.levels) {
      by_label_.emplace(key(label), level);
      if (const auto number = parse_number(label)) by_number_.emplace(*number, level);
      most_commas_ = std::max<std::size_t>(most_commas_, std::ranges::count(label, ','));
      ++level;
    }
  }

  // Removes the first item from a list with commas. A label may have commas too, so the longest
  // one is taken.
  std::optional<Level> take_first(std::string_view& list) const {
    std::size_t end = std::min(list.find(','), list.size());
    std::size_t taken = end;
    std::optional<Level> level = find(list.substr(0, end));
    for (std::size_t commas = 0; commas < most_commas_ && end < list.size(); ++commas) {
      end = std::min(list.find(',', end + 1), list.size());
      if (const auto longer = find(list.substr(0, end))) {
        level = longer;
        taken = end;
      }
    }
    list.remove_prefix(std::min(taken + 1, list.size()));
    return level;
  }

 private:
  std::string key(std::string_view label) const {
    return any_case_ ? fold_case(trim(label)) : std::string(trim(label));
  }

  std::optional<Level> find(std::string_view item) const {
    if (const auto same = by_label_.find(key(item)); same != by_label_.end()) return same->second;
    const auto number = parse_number(trim(item));
    const auto equal = number ? by_number_.find(*number) : by_number_.end();
    return equal == by_number_.end() ? std::nullopt : std::optional(equal->second);
  }

  bool any_case_;
  std::map<std::string, Level> by_label_;
  std::map<double, Level> by_number_;
  std::size_t most_commas_ = 0;
};

}  // namespace

bool sort_by_numbers(Column& column) {
  std::map<PlaceOnScale, Level> places;
  for (const std::string& level : column.levels) {
    const std::optional<PlaceOnScale> place = place_on_scale(level);
    if (!place || !places.emplace(*place, static_cast<Level>(places.size())).second) return false;
  }
  std::vector<Level> order;
  order.reserve(places.size());
  for (const auto& [place, level] : places) order.push_back(level);
  reorder_levels(column, order);
  return true;
}

void sort_as_given(Column& column, const std::string& name, std::string_view order, bool any_case) {
  const LevelIndex index(column, any_case);
  std::vector<Level> sorted;
  std::vector<bool> placed(column.levels.size());
  while (!order.empty()) {
    const std::optional<Level> level = index.take_first(order);
    if (!level) continue;
    if (placed[*level]) {
      fail("--ordinal: the order of column '{}' has '{}' twice; remove one", name,
           column.levels[*level]);
    }
    placed[*level] = true;
    sorted.push_back(*level);
  }
  std::vector<std::string> lacking;
  for (std::size_t level = 0; level < placed.size(); ++level) {
    if (!placed[level]) lacking.push_back(column.levels[level]);
  }
  if (!lacking.empty()) {
    fail(
        "--ordinal: the order of column '{0}' lacks {1}; give every level, as in "
        "{0}=low,mid,high, or name the others with --missing",
        name, listing(lacking));
  }
  reorder_levels(column, sorted);
}

}  // namespace sepset
