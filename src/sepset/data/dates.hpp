// Dates and times as people write them: `2024-01-31`, `31/1/24`, `Wed, Jan 31st 2024`, `2024-Q1`,
// `09:30 pm`, `2024-01-31T09:30:00+01:00`. Names of months and days are English.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sepset {

/// Whether the text is a date, a time of day or both, in some reading.
bool is_date(std::string_view text);

enum class DateOrder : std::uint8_t { day_first, month_first };

/// Days since 1970-01-01, with the time as a fraction. Nothing without a year of four digits, or
/// for a week, a quarter, or a time zone that is known only by its name.
std::optional<double> days(std::string_view text, DateOrder order);

/// The first day of a quarter or an ISO week: `2024-Q1`, `Q1 2024`, `2024-W05`.
std::optional<double> period_days(std::string_view text);

/// The order in which all the texts have their days, unless the other order gives other days.
std::optional<DateOrder> date_order(const std::vector<std::string_view>& texts);

/// The reverse of `days`: `2024-01-31`, or `2024-01-31T09:30:00` with up to three decimals.
std::string spell_days(double days);

/// The days of a number such as 20240131, from the year 1900 to 2099.
std::optional<double> compact_date_days(double number);

}  // namespace sepset
