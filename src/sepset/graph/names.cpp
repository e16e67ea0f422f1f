#include "sepset/graph/names.hpp"

#include "sepset/base/words.hpp"

namespace sepset {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

// Abbreviations count as near: letters that only the known name has cost less than wrong ones.
std::string with_nearest(const std::string& name, const std::vector<std::string>& known) {
  constexpr std::size_t kLongest = 64;
  const std::string wanted = lowercase(name.substr(0, kLongest));
  const std::string* best = nullptr;
  std::size_t least = 0;
  for (const std::string& candidate : known) {
    const std::string lower = lowercase(candidate.substr(0, kLongest));
    const std::size_t extra = std::max(lower.size(), wanted.size()) - wanted.size();
    const std::size_t cost = 8 * edit_distance(wanted, lower) - 7 * extra +
                             (lower.starts_with(wanted.substr(0, 1)) ? 0 : 8);
    if (best == nullptr || cost < least) {
      best = &candidate;
      least = cost;
    }
  }
  return best == nullptr ? "'" + name + "'" : fmt::format("'{}' (nearest: '{}')", name, *best);
}

}  // namespace

Names::Names(std::vector<std::string> names) {
  if (!std::is_sorted(names.begin(), names.end())) std::sort(names.begin(), names.end());
  if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end()) {
    fail("duplicate name '{}'; give each variable its own name", *twice);
  }
  names_ = std::make_shared<const std::vector<std::string>>(std::move(names));
}

Names Names::numbered(Node count) {
  const std::size_t width = std::to_string(std::max(count - 1, 0)).size();
  std::vector<std::string> names(count);
  for (Node v = 0; v < count; ++v) names[v] = fmt::format("X{:0{}}", v, width);
  return Names(std::move(names));
}

std::vector<std::string> Names::of(Nodes nodes) const {
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const Node v : nodes) names.push_back((*this)[v]);
  return names;
}

std::optional<Node> Names::find(std::string_view name) const {
  const std::vector<std::string>& names = *names_;
  if (names.empty()) return std::nullopt;
  // A binary search without branches, which the processor would guess wrongly half of the time.
  std::size_t place = 0;
  for (std::size_t count = names.size(); count > 1; count -= count / 2)
    place += (count / 2) * static_cast<std::size_t>(names[place + count / 2] <= name);
  if (names[place] != name) return std::nullopt;
  return static_cast<Node>(place);
}

Node Names::at(const std::string& name, std::string_view noun) const {
  if (const auto node = find(name)) return *node;
  fail("unknown {} {}", noun, with_nearest(name, all()));
}

NodeSet Names::at(const std::vector<std::string>& names, std::string_view noun) const {
  constexpr std::size_t kListed = 20;
  std::vector<Node> nodes;
  nodes.reserve(names.size());
  std::vector<std::string> unknown;
  for (const std::string& name : names) {
    if (const auto node = find(name)) {
      nodes.push_back(*node);
    } else {
      unknown.push_back(unknown.size() < kListed ? with_nearest(name, all()) : name);
    }
  }
  if (!unknown.empty()) {
    fail("unknown {}{} {}", noun, unknown.size() == 1 ? "" : "s", listing(unknown, kListed));
  }
  return to_set(std::move(nodes));
}

std::string Names::braced(Nodes nodes) const { return "{" + join(of(nodes), ", ") + "}"; }

NodeSet Names::matching(const std::vector<std::string>& words, std::string_view noun) const {
  std::vector<std::string> names;
  for (const std::string& word : words) {
    const std::size_t before = names.size();
    if (word.find('*') != std::string::npos && !find(word)) {
      std::ranges::copy_if(all(), std::back_inserter(names),
                           [&](const std::string& name) { return matches_pattern(word, name); });
    }
    if (names.size() == before) names.push_back(word);
  }
  return at(names, noun);
}

// The leftmost place of each piece between stars leaves the most room for the rest.
bool matches_pattern(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  for (;;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.ends_with(pattern);
    const std::size_t piece = name.find(pattern.substr(0, star));
    if (piece == std::string_view::npos) return false;
    name.remove_prefix(piece + star);
  }
}

void require_same_nodes(const Names& first, const Names& second) {
  if (first == second) return;
  const auto only = [](const Names& a, const Names& b) {
    std::vector<std::string> names;
    std::set_difference(a.all().begin(), a.all().end(), b.all().begin(), b.all().end(),
                        std::back_inserter(names));
    return names.empty() ? "none" : listing(names);
  };
  fail(
      "the graphs have different nodes (only in the first: {}; only in the second: {}); "
      "add the missing nodes, or hide the extra ones with `project`",
      only(first, second), only(second, first));
}

}  // namespace sepset
