#include "sepset/data/letter_case.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <numeric>

#include "sepset/data/moments.hpp"

namespace sepset {

std::string fold_case(std::string_view text) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                   &folded, static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? std::string(text) : std::string(folded, folded + size);
}

std::vector<std::vector<Level>> case_variants(const Column& column) {
  std::map<std::string, std::vector<Level>> spellings;
  Level level = 0;
  for (const std::string& text : column.levels) spellings[fold_case(text)].push_back(level++);
  std::vector<std::vector<Level>> groups;
  for (auto& entry : spellings) {
    if (entry.second.size() > 1) groups.push_back(std::move(entry.second));
  }
  return groups;
}

void merge_letter_case(Column& column) {
  const std::vector<std::vector<Level>> groups = case_variants(column);
  if (groups.empty()) return;
  const std::vector<std::size_t> counts = count_codes(column.codes, column.levels.size());
  std::vector<Level> merged(counts.size());
  std::iota(merged.begin(), merged.end(), 0);
  for (const std::vector<Level>& group : groups) {
    const Level commonest = std::ranges::max(group, {}, [&](Level each) { return counts[each]; });
    for (const Level level : group) merged[level] = commonest;
  }
  std::vector<std::string> levels;
  std::vector<Level> position(counts.size());
  for (std::size_t level = 0; level < counts.size(); ++level) {
    position[level] = static_cast<Level>(levels.size());
    if (level < column.levels.size() && merged[level] == level) {
      levels.push_back(column.levels[level]);
    }
  }
  for (Level& code : column.codes) code = position[merged[code]];
  column.levels = std::move(levels);
}

}  // namespace sepset
