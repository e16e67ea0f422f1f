#include "sepset/data/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <regex>
#include <string>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLongestDate = 64;
constexpr std::array<std::string_view, 12> kMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays = {
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

// The position, from 1, of the name that the word is or abbreviates; 0 if none.
int position_of(std::string_view word, std::span<const std::string_view> names) {
  const auto name = std::ranges::find_if(names, [&](auto each) { return each.starts_with(word); });
  return word.size() < 3 || name == names.end() ? 0 : static_cast<int>(name - names.begin()) + 1;
}

std::optional<double> civil_days(int year, int month, int day) {
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

// Removes the time of day from the text, and returns it in days: NaN in a named time zone.
std::optional<double> take_time(std::string& text) {
  static const std::regex pattern(
      R"((?:^|t|\b)([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?)"
      R"( ?(?:z|utc|gmt)? ?(?:([+-])(\d\d):?(\d\d)?|([a-z]{1,3}t\b))?)");
  std::smatch match;
  if (text.find(':') == std::string::npos || !std::regex_search(text, match, pattern)) {
    return std::nullopt;
  }
  const auto part = [&](int i) { return number_with_any_mark(match[i]).value_or(0); };
  double hours = match[4].matched ? std::fmod(part(1), 12) + (match[4] == "p" ? 12 : 0) : part(1);
  hours += part(2) / 60 + part(3) / 3600 + (match[5] == "+" ? -1 : 1) * (part(6) + part(7) / 60);
  if (match[8].matched) hours = NAN;
  text = fmt::format("{} {}", match.prefix().str(), match.suffix().str());
  return hours / 24;
}

// `2024-01-31 09:30:00`, with or without `T`, the seconds, their decimals and `Z`. Long columns of
// times are mostly written so, and the pattern above takes a hundred times as long.
std::optional<double> plain_iso_days(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00.000000000";
  if (text.ends_with('Z')) text.remove_suffix(1);
  if (text.size() > kShape.size() || (text.size() != 16 && text.size() < 19)) return std::nullopt;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char kind = text[i] >= '0' && text[i] <= '9' ? '0' : (text[i] == ' ' ? 'T' : text[i]);
    if (kind != kShape[i]) return std::nullopt;
  }
  const auto pair = [&](std::size_t at) { return 10 * (text[at] - '0') + text[at + 1] - '0'; };
  const int year = 100 * pair(0) + pair(2);
  const std::optional<double> date = civil_days(year, pair(5), pair(8));
  const double seconds = text.size() > 16 ? parse_number(text.substr(17)).value_or(0) : 0;
  if (!date || year < 1000 || year >= 2300 || pair(11) > 24 || pair(14) > 59 || seconds >= 60)
    return std::nullopt;
  return *date + (pair(11) + (pair(14) / 60.0 + seconds / 3600)) / 24;
}

struct DateFields {
  // `y` for four digits, `n` for one or two, `m` for a month's name, `q` for Q or W.
  std::string shape;
  std::vector<int> values;
  std::string marks;  // what parts them, without spaces and commas
  std::size_t last_digits = 0;

  bool add_digits(std::string_view digits) {
    if (digits.size() == 3 || digits.size() > 4) return false;
    shape += digits.size() == 4 ? 'y' : 'n';
    values.push_back(std::stoi(std::string(digits)));
    last_digits = digits.size();
    return digits.size() < 4 || (values.back() >= 1000 && values.back() < 2300);
  }

  bool add_word(std::string_view word) {
    const int month = position_of(word, kMonths);
    if (month == 0 && word != "q" && word != "w") {
      constexpr std::array<std::string_view, 6> kFillers = {"st", "nd", "rd", "th", "of", "at"};
      return position_of(word, kWeekdays) > 0 || std::ranges::count(kFillers, word) > 0;
    }
    shape += month > 0 ? 'm' : 'q';
    values.push_back(month);
    return true;
  }

  bool read(std::string_view text) {
    const auto run = [&](std::string_view of) {
      return text.substr(0, text.find_first_not_of(of));
    };
    while (!text.empty()) {
      const std::string_view digits = run("0123456789");
      const std::string_view word = run("abcdefghijklmnopqrstuvwxyz");
      if ((!digits.empty() && !add_digits(digits)) || (!word.empty() && !add_word(word))) {
        return false;
      }
      if (digits.empty() && word.empty() && text[0] != ' ' && text[0] != ',') marks += text[0];
      text.remove_prefix(std::max<std::size_t>(digits.size() + word.size(), 1));
    }
    return marks.find_first_not_of("-/.") == std::string::npos;
  }

  std::optional<double> days(DateOrder order) const {
    const std::vector<int>& v = values;
    if (shape == "ynn" || shape == "ymn") return civil_days(v[0], v[1], v[2]);
    if (shape == "nmy" || (shape == "nny" && order == DateOrder::day_first)) {
      return civil_days(v[2], v[1], v[0]);
    }
    if (shape == "mny" || shape == "nny") return civil_days(v[2], v[0], v[1]);
    const bool month_of_year = last_digits >= 2 && (marks == "-" || marks == "/");
    if (shape == "ym" || (shape == "yn" && month_of_year)) return civil_days(v[0], v[1], 1);
    if (shape == "my" || (shape == "ny" && month_of_year)) return civil_days(v[1], v[0], 1);
    return std::nullopt;
  }

  bool is_date() const {
    if (days(DateOrder::day_first) || days(DateOrder::month_first)) return true;
    if (shape == "nnn") {
      return last_digits == 2 && marks.size() == 2 && marks[0] == marks[1] && values[1] <= 31 &&
             std::min(values[0], values[1]) <= 12 && values[1] > 0;
    }
    constexpr std::array<std::string_view, 6> kPartial = {"nmn", "mnn", "nm", "mn", "yqn", "qny"};
    return std::ranges::count(kPartial, shape) > 0;
  }
};

}  // namespace

bool is_date(std::string_view text) {
  if (text.size() > kLongestDate || text.find_first_of("0123456789") == std::string::npos) {
    return false;
  }
  std::string rest = lowercase(text);
  const bool has_time = take_time(rest).has_value();
  DateFields fields;
  return fields.read(rest) && (fields.shape.empty() ? has_time : fields.is_date());
}

std::optional<double> days(std::string_view text, DateOrder order) {
  if (text.size() > kLongestDate) return std::nullopt;
  if (const std::optional<double> plain = plain_iso_days(text)) return plain;
  std::string rest = lowercase(text);
  const std::optional<double> time = take_time(rest);
  DateFields fields;
  if (!fields.read(rest) || (time && std::isnan(*time))) return std::nullopt;
  if (fields.shape.empty()) return time;
  const std::optional<double> date = fields.days(order);
  return date ? std::optional(*date + time.value_or(0)) : std::nullopt;
}

std::optional<double> period_days(std::string_view text) {
  if (text.size() > kLongestDate) return std::nullopt;
  const std::string lower = lowercase(text);
  DateFields fields;
  if (!fields.read(lower) || (fields.shape != "yqn" && fields.shape != "qny")) return std::nullopt;
  const bool year_first = fields.shape == "yqn";
  const int year = fields.values[year_first ? 0 : 2];
  const int number = fields.values[year_first ? 2 : 1];
  if (lower.find('q') != std::string::npos) return civil_days(year, 3 * number - 2, 1);
  if (number < 1 || number > 53) return std::nullopt;
  const double fourth = civil_days(year, 1, 4).value_or(0);  // always in week 1
  return 7 * (std::floor((fourth + 3) / 7) + number - 1) - 3;
}

std::optional<DateOrder> date_order(const std::vector<std::string_view>& texts) {
  bool day_first = true;
  bool month_first = true;
  bool agree = true;
  for (const std::string_view text : texts) {
    const std::optional<double> one = days(text, DateOrder::day_first);
    const std::optional<double> other = days(text, DateOrder::month_first);
    day_first = day_first && one;
    month_first = month_first && other;
    agree = agree && one == other;
  }
  if (day_first && (agree || !month_first)) return DateOrder::day_first;
  if (month_first && !day_first) return DateOrder::month_first;
  return std::nullopt;
}

std::string spell_days(double days) {
  using namespace std::chrono;
  constexpr double kFarthest = 1e7;  // within the years that <chrono> has
  if (!(std::abs(days) < kFarthest)) return fmt::format("{}", days);
  const sys_time<milliseconds> instant(milliseconds(std::llround(days * 86'400'000)));
  const sys_days midnight = floor<std::chrono::days>(instant);
  const year_month_day date(midnight);
  std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  if (instant == midnight) return text;
  const hh_mm_ss time(instant - midnight);
  text += fmt::format("T{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(),
                      time.seconds().count());
  if (time.subseconds().count() > 0) text += fmt::format(".{:03}", time.subseconds().count());
  return text;
}

std::optional<double> compact_date_days(double number) {
  if (!(number >= 19e6 && number < 21e6) || number != std::trunc(number)) return std::nullopt;
  const int digits = static_cast<int>(number);
  return civil_days(digits / 10000, digits / 100 % 100, digits % 100);
}

}  // namespace sepset
