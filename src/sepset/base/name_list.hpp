// Lists that name all their items and stay short, for what a user must be able to check.
#pragma once

#include <span>
#include <string>

namespace sepset {

/// No reader checks more items than this by eye.
inline constexpr std::size_t kMostListedItems = 200;

/// "age, q1 to q20, sex": four or more names that differ only in a running number become a range,
/// in the place of the first. Past `kMostListedItems` names and ranges, the rest are counted.
std::string name_list(std::span<const std::string> names);

}  // namespace sepset
