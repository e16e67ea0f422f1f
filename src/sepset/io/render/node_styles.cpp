#include "sepset/io/render/node_styles.hpp"

#include <cmath>

#include "sepset/data/cells.hpp"
#include "sepset/io/render/dot_words.hpp"

namespace sepset {
namespace {

struct FlagLook {
  std::string_view flag;
  std::string_view attributes;
  std::string_view look;
  std::string_view meaning;
};

constexpr FlagLook kFlagLooks[] = {
    {"latent", ", style=\"dashed,filled\"", "dashed node",
     "a latent variable: it was not measured"},
    {"selected", ", shape=box, style=filled", "box", "a variable that the sample was selected on"},
    {"exposure", ", penwidth=3, color=\"#0072b2\"", "thick outline", "the exposure"},
    {"outcome", ", peripheries=2, color=\"#0072b2\"", "double outline", "the outcome"},
    {"adjusted", ", shape=box, style=filled, fillcolor=\"#555555\", fontcolor=white", "dark box",
     "adjusted for"},
};

// Groups of one shape differ in how light they are.
constexpr std::string_view kGroupLooks[] = {
    R"(, fillcolor="#b3ddf7")",
    R"(, fillcolor="#eeb04a", shape=box, style="rounded,filled")",
    R"(, fillcolor="#dcf5e8", shape=octagon)",
    R"(, fillcolor="#dd9cc2", shape=hexagon)",
    R"(, fillcolor="#fdf9c4")",
    R"(, fillcolor="#eceaf8", shape=box, style="rounded,filled")",
    R"(, fillcolor="#e39466", shape=octagon)",
    R"(, fillcolor="#f4f4f4", shape=hexagon)",
};

struct NodeGroup {
  std::string name;
  NodeSet nodes;
};

// A name may hold `=` itself.
std::optional<std::pair<Node, std::string>> labelled_node(const Names& names,
                                                          const std::string& word) {
  for (std::size_t i = word.find('='); i != std::string::npos; i = word.find('=', i + 1)) {
    if (const auto v = names.find(word.substr(0, i))) return std::pair(*v, word.substr(i + 1));
  }
  return std::nullopt;
}

std::map<Node, std::string> read_labels(const Names& names, const std::vector<std::string>& words) {
  std::map<Node, std::string> labels;
  for (const std::string& word : words) {
    if (word.find('=') == std::string::npos) fail("--labels takes NODE=TEXT, not '{}'", word);
    const auto found = labelled_node(names, word);
    const Node v = found ? found->first : names.at(word.substr(0, word.find('=')));
    if (found) labels[v] = found->second;
  }
  return labels;
}

// The group's name, and its names or patterns. A name may hold a comma itself.
std::pair<std::string, std::vector<std::string>> split_group(const Names& names,
                                                             const std::string& word) {
  const std::size_t sign = word.find('=');
  if (sign == std::string::npos || sign == 0 || sign + 1 == word.size())
    fail("--node-groups takes GROUP=NODE,NODE, not '{}'", word);
  const std::string list = word.substr(sign + 1);
  std::vector<std::string> members;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end =
        names.find(list) ? list.size() : std::min(list.find(',', start), list.size());
    members.push_back(list.substr(start, end - start));
    start = end + 1;
  }
  return {word.substr(0, sign), members};
}

std::vector<NodeGroup> read_groups(const Names& names, const std::vector<std::string>& words) {
  std::vector<NodeGroup> groups;
  for (const std::string& word : words) {
    const auto [name, members] = split_group(names, word);
    const NodeSet nodes = names.matching(members, "node");
    for (const NodeGroup& other : groups) {
      const NodeSet both = intersect(other.nodes, nodes);
      if (other.name != name && !both.empty())
        fail("'{}' is in the groups '{}' and '{}'; keep it in one", names[both[0]], other.name,
             name);
    }
    const auto own = std::ranges::find(groups, name, &NodeGroup::name);
    if (own == groups.end()) {
      groups.push_back({name, nodes});
    } else {
      own->nodes = unite(own->nodes, nodes);
    }
  }
  if (groups.size() > std::size(kGroupLooks)) {
    fail("--node-groups takes at most {} groups, as readers cannot tell more apart",
         std::size(kGroupLooks));
  }
  return groups;
}

std::map<std::size_t, NodeSet> read_tiers(const Diagram& diagram) {
  constexpr double kLastTier = 1e6;
  std::map<std::size_t, NodeSet> tiers;
  for (const Node v : diagram.flagged("tier")) {
    const std::string& text = diagram.node_attributes.at(v).at("tier");
    const double number = parse_number(text).value_or(0);
    if (!(number >= 1 && number <= kLastTier) || number != std::floor(number)) {
      fail("the attribute `tier` of '{}' must be a whole number from 1, not '{}'",
           diagram.graph.names()[v], text);
    }
    tiers[static_cast<std::size_t>(number)].push_back(v);
  }
  return tiers;
}

void style_groups(const std::vector<NodeGroup>& groups, Styling& styling) {
  KeyRow row{"colours and shapes", ""};
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Node v : groups[i].nodes) {
      styling.nodes[v].group = i + 1;
      styling.nodes[v].attributes = kGroupLooks[i];
    }
    row.samples.push_back({.node = std::string(kGroupLooks[i]), .caption = groups[i].name});
  }
  if (!groups.empty()) styling.key.add(std::move(row));
}

}  // namespace

void check_node_options(const Names& names, const PictureOptions& options) {
  read_labels(names, options.labels);
  read_groups(names, options.node_groups);
}

PictureOptions for_nodes(const Names& names, PictureOptions options) {
  std::erase_if(options.labels, [&](const auto& word) { return !labelled_node(names, word); });
  std::vector<std::string> kept;
  for (const std::string& word : options.node_groups) {
    const auto [group, members] = split_group(names, word);
    for (const std::string& member : members) {
      const auto fits = [&](const std::string& name) { return matches_pattern(member, name); };
      if (std::ranges::any_of(names.all(), fits))
        kept.push_back(fmt::format("{}={}", group, member));
    }
  }
  options.node_groups = std::move(kept);
  return options;
}

void style_nodes(const Diagram& diagram, const PictureOptions& options, Styling& styling) {
  constexpr double kLabelWidth = 8;  // times the font's size
  const Names& names = diagram.graph.names();
  for (const std::string& name : names.all()) styling.nodes.push_back({printable(name)});
  for (const auto& [v, text] : read_labels(names, options.labels))
    styling.nodes[v].label = join(wrapped(printable(text), kLabelWidth, 1), "\n");

  const std::map<std::size_t, NodeSet> tiers = read_tiers(diagram);
  std::vector<NodeGroup> groups = read_groups(names, options.node_groups);
  styling.has_bands = !tiers.empty() && styling.is_layered();
  const bool groups_tiers =
      !styling.has_bands && groups.empty() && tiers.size() <= std::size(kGroupLooks);
  for (const auto& [tier, nodes] : tiers) {
    for (const Node v : nodes) styling.nodes[v].tier = tier;
    if (groups_tiers) groups.push_back({fmt::format("Tier {}", tier), nodes});
  }
  style_groups(groups, styling);
  if (styling.has_bands) {
    styling.key.add({"band",
                     "a tier: later tiers are assumed not to cause it",
                     {{.node = area_attributes(colour::kBand)}}});
  }

  for (const FlagLook& look : kFlagLooks) {
    for (const Node v : diagram.flagged(std::string(look.flag))) {
      styling.nodes[v].attributes += look.attributes;
      styling.key.add({std::string(look.look),
                       std::string(look.meaning),
                       {{.node = std::string(look.attributes)}}});
    }
  }
}

}  // namespace sepset
