#include "sepset/data/findings.hpp"

#include "sepset/base/name_list.hpp"
#include "sepset/base/words.hpp"

namespace sepset {
namespace {

// The list of columns goes in place of the braces.
constexpr Vocabulary<Finding, 22> kWarnings = {
    "finding",
    {"no row has the value of --where {}",
     "no cell matches --missing {}; check the spelling, and the column's name in COLUMN=VALUE",
     "whole rows repeat far more often than chance allows, so each counts once: {}; if they are "
     "separate observations, --rows independent keeps them",
     "dates or times are left out: {}; to use one, name it after --numeric (days) or --categorical",
     "text that differs in nearly every row is left out as an identifier: {}; to use it, name it "
     "after --categorical",
     "numbers that look like an identifier are kept: {}; unless they measure something, such as "
     "time, --exclude them",
     "{} is taken as one more category among numbers; if it is none, correct it or name it with "
     "--missing",
     "units are dropped, and the numbers kept: {}",
     "amounts that are not plain numbers of one unit are taken as categories: {}",
     "numbers are taken as categories, as asked, which loses their order and leaves few rows to a "
     "level: {}",
     "few whole values are taken as numbers, as asked, which suits counts and scales but not "
     "codes: {}",
     "columns without any value get no edges: {}",
     "constant columns get no edges: {}",
     "spellings of one number are taken as one level: {}; if they are different codes, put a "
     "letter before each",
     "levels that differ only in letter case are kept apart: {}; --merge-case joins them",
     "words that often mark a missing value are taken as levels: {}; if they do, name them with "
     "--missing",
     "repeated values stand apart from the rest of their column: {}; if they mark missing values, "
     "name them with --missing COLUMN=VALUE",
     "rare levels, with fewer than 5 rows, make tests unreliable: {}; consider merging them",
     "duplicate columns, the same but for units or labels: {}; the data cannot tell which of them "
     "an edge belongs to, so --exclude all but one",
     "collinear columns, each a linear function of others: {}; their edges are unreliable, so "
     "--exclude those that were computed",
     "rows with the same value of {} resemble each other, so they are taken as groups, as --group "
     "would; --rows independent switches that off",
     "the rows do not look independent, since neighbouring rows are alike in {}; learning, the "
     "default test and the bootstrap allow for that, and --rows independent switches it off"}};

}  // namespace

std::vector<std::string> Findings::warnings() const {
  std::vector<std::string> lines;
  for (const auto& [kind, items] : items_) {
    lines.push_back(fmt::format(fmt::runtime(kWarnings(kind)), name_list(items)));
  }
  return lines;
}

std::string with_detail(const std::string& name, std::string_view detail) {
  return detail.empty() ? name : fmt::format("{} ({})", name, detail);
}

}  // namespace sepset
