#include "sepset/base/name_list.hpp"

#include <set>

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

// "q10" after "q9" or "q09". Empty if the name does not end in a digit.
std::string next_in_run(std::string name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  if (digits == name.size()) return {};
  for (std::size_t i = name.size(); i-- > digits; name[i] = '0') {
    if (name[i] == '9') continue;
    ++name[i];
    return name;
  }
  return name.insert(digits, "1");
}

}  // namespace

std::string name_list(std::span<const std::string> names) {
  constexpr std::size_t kShortestRange = 4;
  std::set<std::string> left(names.begin(), names.end());
  std::set<std::string> successors;
  for (const std::string& name : names) successors.insert(next_in_run(name));
  std::vector<std::string> items;
  for (const std::string& first : names) {
    if (items.size() >= kMostListedItems) break;
    if (!first.empty() && successors.contains(first)) continue;
    std::vector<std::string> run;
    for (std::string name = first; left.erase(name) > 0; name = next_in_run(name))
      run.push_back(name);
    if (run.size() >= kShortestRange) run = {run.front() + " to " + run.back()};
    items.insert(items.end(), run.begin(), run.end());
  }
  return join(items, ", ") + (left.empty() ? "" : fmt::format(" and {} more", left.size()));
}

}  // namespace sepset
