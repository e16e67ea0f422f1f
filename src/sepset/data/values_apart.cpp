#include "sepset/data/values_apart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "sepset/data/cells.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostApart = 3;
constexpr std::size_t kSpanValues = 5;
constexpr std::size_t kNearbyValues = 16;  // those that show how dense the rows are
constexpr double kMostGapChance = 1e-3;
constexpr double kLeastGapSteps = 4;  // on a scale of fewer than `kSpanValues` points

// Nobody chooses 13571.8 as a marker, but some choose -99.9.
bool is_round(double value) {
  return value == std::trunc(value) ||
         fmt::format("{}", value).find_first_not_of("-.09") == std::string::npos;
}

// The lowest distinct values, with their counts. The highest are kept as the lowest of -value.
class LowestValues {
 public:
  explicit LowestValues(double sign) : sign_(sign) {}

  // Values further inside than this are not kept.
  double limit() const { return sign_ * limit_; }

  void add(double value, std::size_t rows) {
    const double key = sign_ * value;
    if (key > limit_) return;
    auto place = std::ranges::lower_bound(values_, key, {}, &RepeatedValue::value);
    if (place == values_.end() || place->value != key) place = values_.insert(place, {key, 0});
    place->rows += rows;
    if (values_.size() > kMostApart + kNearbyValues) values_.pop_back();
    if (values_.size() == kMostApart + kNearbyValues) limit_ = values_.back().value;
  }

  void append_apart(std::vector<RepeatedValue>& found) const {
    std::size_t apart = 0;
    for (std::size_t count = 1; count <= kMostApart && count + 2 <= values_.size(); ++count) {
      if (values_[count - 1].rows < 2 || !is_round(values_[count - 1].value)) break;
      if (gap_follows(count)) apart = count;
    }
    for (std::size_t i = 0; i < apart; ++i)
      found.push_back({sign_ * values_[i].value + 0.0, values_[i].rows});
  }

 private:
  bool gap_follows(std::size_t count) const {
    const auto rest =
        std::span(values_).subspan(count, std::min(kNearbyValues, values_.size() - count));
    const double gap = rest[0].value - values_[count - 1].value;
    if (gap < rest[std::min(kSpanValues, rest.size()) - 1].value - rest[0].value) return false;
    if (rest.size() < kSpanValues) {
      const auto is_code = [&](const RepeatedValue& each) { return looks_like_code(each.value); };
      return gap >= kLeastGapSteps * (rest[1].value - rest[0].value) &&
             std::ranges::all_of(std::span(values_).first(count), is_code);
    }
    double rows = 0;
    for (const RepeatedValue& each : rest) rows += static_cast<double>(each.rows);
    const double span = rest.back().value - rest[0].value;
    // In a long tail, two rows may share the last value by chance.
    if (values_[count - 1].rows == 2 && gap < 2 * span) return false;
    return std::pow(span / (span + gap), rows - 1) < kMostGapChance;
  }

  // A short scale may be doses such as 0, 10 and 100, so only the usual codes count beside it:
  // negative ones, and 9, 99, 98, 997 and so on.
  bool looks_like_code(double key) const {
    if (sign_ > 0) return key < 0;
    const double short_of_power = std::pow(10.0, std::ceil(std::log10(-key))) + key;
    return short_of_power == 1 || (-key > 10 && (short_of_power == 2 || short_of_power == 3));
  }

  double sign_;
  double limit_ = HUGE_VAL;
  std::vector<RepeatedValue> values_;
};

// Few values are extreme, so the inner loop does nearly all the work, and its branch is foreseen.
void add_numbers(std::span<const double> values, LowestValues& low, LowestValues& high) {
  for (auto cell = values.begin(); cell != values.end(); ++cell) {
    cell = std::find_if(cell, values.end(), [least = low.limit(), most = high.limit()](double x) {
      return x <= least || x >= most;
    });
    if (cell == values.end()) return;
    low.add(*cell, 1);
    high.add(*cell, 1);
  }
}

}  // namespace

std::vector<RepeatedValue> values_apart(const Column& column, const Moments& moments) {
  LowestValues low(1);
  LowestValues high(-1);
  add_numbers(column.values, low, high);
  for (std::size_t level = 0; level < column.levels.size(); ++level) {
    const std::optional<double> value = parse_number(column.levels[level]);
    if (!value || column.kind == ColumnKind::label) return {};
    low.add(*value, moments.counts[level]);
    high.add(*value, moments.counts[level]);
  }
  std::vector<RepeatedValue> found;
  low.append_apart(found);
  high.append_apart(found);
  std::ranges::sort(found, {}, &RepeatedValue::value);
  return found;
}

}  // namespace sepset
