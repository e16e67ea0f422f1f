#include "sepset/data/role_summary.hpp"

#include "sepset/base/name_list.hpp"
#include "sepset/base/words.hpp"

namespace sepset {
namespace {

std::string groups_line(const RoleSummary::Groups& groups) {
  std::vector<std::string> sources;
  if (groups.column) sources.push_back(*groups.column);
  if (groups.tables > 1) sources.push_back(counted(groups.tables, "table"));
  return fmt::format(
      "  groups ({}): {} of {}{}\n", join(sources, " in "), groups.count,
      groups.smallest == groups.largest ? "" : fmt::format("{} to ", groups.smallest),
      counted(groups.largest, "row"));
}

std::string time_line(const RoleSummary::Time& time) {
  if (time.step.empty()) return fmt::format("  time ({}): no row follows another\n", time.column);
  return fmt::format(
      "  time ({}): {}, with {}{}\n", time.column,
      time.is_regular
          ? "steps of " + time.step
          : fmt::format("irregular, so each row is one step (median interval {})", time.step),
      time.gaps == 0 ? "no gap" : counted(time.gaps, "gap"),
      time.by_regime ? "; each regime is a series of its own" : "");
}

std::string regimes_line(const RoleSummary& summary) {
  std::vector<std::string> items;
  for (const auto& [regime, rows] : summary.regimes) {
    items.push_back(fmt::format("{} ({}{}{})", regime.name, counted(rows, "row"),
                                regime.targets.empty() ? "" : "; acts on ",
                                name_list(regime.targets)));
  }
  return fmt::format("  regimes ({}): {}\n", name_list(summary.regime_columns), name_list(items));
}

}  // namespace

std::string describe(const RoleSummary& summary) {
  std::string text;
  if (summary.counts) {
    text += fmt::format("  counts ({}): each of {} is repeated that often\n",
                        summary.counts->column, counted(summary.counts->rows, "row"));
  }
  if (summary.groups) text += groups_line(*summary.groups);
  if (summary.time) text += time_line(*summary.time);
  if (summary.weights) {
    text += fmt::format("  weights ({}): an effective sample size of {:.0f}\n",
                        summary.weights->column, summary.weights->effective_rows);
  }
  if (!summary.regimes.empty()) text += regimes_line(summary);
  for (const auto& [reason, rows] : summary.left_out)
    text += fmt::format("  left out ({}): {}\n", reason, counted(rows, "row"));
  return text;
}

}  // namespace sepset
