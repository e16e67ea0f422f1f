#include "sepset/io/knowledge/tetrad_knowledge.hpp"

#include <algorithm>
#include <charconv>

#include "sepset/base/words.hpp"
#include "sepset/io/knowledge/knowledge_lines.hpp"
#include "sepset/io/tables/covariance.hpp"

namespace sepset {
namespace {

enum class Section : std::uint8_t { none, tiers, forbid, require, forbid_group, require_group };

constexpr Vocabulary<Section, 6> kSections = {"section",
                                              {"/knowledge", "addtemporal", "forbiddirect",
                                               "requiredirect", "forbiddengroup", "requiredgroup"}};

std::optional<Section> section_named(std::string_view word) {
  const auto found = std::ranges::find(kSections.words, lowercase(word));
  if (found == kSections.words.end()) return std::nullopt;
  return static_cast<Section>(found - kSections.words.begin());
}

bool opens_section(std::string_view line) {
  return section_named(line.substr(0, line.find_first_of(" \t,;"))).has_value();
}

// `/knowledge` may follow the last number of a matrix on its line.
std::size_t start_of_knowledge(const Text& text) {
  if (!looks_like_covariance(text)) return 0;
  for (std::size_t at = 0; at < text.size(); at = text.next_line(at)) {
    const std::string line = lowercase(text.view().substr(at, text.next_line(at) - at));
    if (opens_section(trim(line))) return at;
    const std::size_t mark = line.find(kSections(Section::none));
    if (mark != std::string::npos) return at + mark;
  }
  fail("this covariance file has no /knowledge or other section after its matrix");
}

class TetradKnowledgeReader {
 public:
  TetradKnowledgeReader(const Text& text, const Names& names)
      : names_(names), lines_(text, names, start_of_knowledge(text)), tier_of_(names.size()) {}

  KnowledgeSpec read() {
    for (Words words; !(words = lines_.next(kSpaces)).empty();) {
      if (const auto heading = heading_of(words)) {
        section_ = *heading;
      } else if (section_ == Section::none) {
        lines_.refuse(fmt::format("'{}' is in no section; put one of {} alone on a line above it",
                                  words[0], kSections.choices()));
      } else if (section_ == Section::tiers) {
        read_tier(words);
      } else if (section_ == Section::forbid || section_ == Section::require) {
        read_pair(words);
      } else {
        read_group(words);
      }
    }
    lines_.require_known();
    return result();
  }

 private:
  using Words = std::vector<std::string>;

  static std::optional<Section> heading_of(const Words& words) {
    // A spreadsheet follows the heading with empty cells.
    const std::string_view word = words[0];
    return words.size() == 1 ? section_named(word.substr(0, word.find_last_not_of(",;") + 1))
                             : std::nullopt;
  }

  void read_tier(const Words& words) {
    const std::string& label = words[0];
    unsigned number = 0;
    const auto [end, error] = std::from_chars(label.data(), label.data() + label.size(), number);
    const std::string_view marks(end);
    if (error != std::errc{} || marks.find_first_not_of("*-") != std::string_view::npos) {
      lines_.refuse(fmt::format(
          "'{}' is neither a tier's number, such as 1, 1* or 1-, nor one of the headings {}", label,
          kSections.choices()));
    }
    KnowledgeSpec::Tier& tier = tiers_[number];
    tier.no_edges_within |= marks.find('*') != std::string_view::npos;
    tier.causes_only_next |= marks.find('-') != std::string_view::npos;
    for (const Node v : expand(std::span(words).subspan(1))) tier_of_[v] = number;
  }

  void read_pair(const Words& words) {
    if (words.size() != 2) {
      lines_.refuse(fmt::format(
          "{} takes two names a line, from and to, but this has {}; part them by spaces, and quote "
          "a name that has one",
          kSections(section_), words.size()));
    }
    if (section_ == Section::require && words[0] == words[1] && names_.find(words[0])) {
      lines_.refuse(fmt::format("'{}' cannot cause itself; remove the line", words[0]));
    }
    add_arrows(expand({&words[0], 1}), expand({&words[1], 1}));
  }

  void read_group(const Words& sources) {
    const NodeSet from = expand(sources);
    const Words targets = lines_.next(kSpaces);
    if (targets.empty() || heading_of(targets)) {
      lines_.refuse(fmt::format("the last group of {} has no line of targets after its sources",
                                kSections(section_)));
    }
    add_arrows(from, expand(targets));
  }

  void add_arrows(const NodeSet& from, const NodeSet& to) {
    pairs_ += from.size() * to.size();
    if (pairs_ > kMostKnowledgePairs) {
      lines_.refuse(fmt::format("the file stands for more than the limit of {} arrows; use tiers",
                                kMostKnowledgePairs));
    }
    const bool required = section_ == Section::require || section_ == Section::require_group;
    for (const Node a : from) {
      for (const Node b : to) {
        if (a == b) continue;
        if (required) forbidden_.erase({a, b});
        (required ? required_ : forbidden_).emplace(a, b);
      }
    }
  }

  NodeSet expand(std::span<const std::string> words) {
    std::vector<Node> nodes;
    for (const std::string& word : words) {
      for (std::size_t at = 0; at < word.size();) {
        const std::size_t end =
            at == 0 && names_.find(word) ? word.size() : std::min(word.find(',', at), word.size());
        if (end > at) append_matches(word.substr(at, end - at), nodes);
        at = end + 1;
      }
    }
    return to_set(std::move(nodes));
  }

  void append_matches(const std::string& word, std::vector<Node>& nodes) {
    const std::size_t before = nodes.size();
    if (!names_.find(word)) {
      std::string dotted = word;  // as Tetrad spells a name with spaces
      std::ranges::replace(dotted, ' ', '.');
      if (const auto v = names_.find(dotted)) return nodes.push_back(*v);
      for (Node v = 0; v < names_.size() && word.find('*') != std::string::npos; ++v) {
        if (matches_pattern(word, names_[v])) nodes.push_back(v);
      }
    }
    if (nodes.size() > before) return;
    if (const auto v = lines_.variable(word)) nodes.push_back(*v);
  }

  KnowledgeSpec result() {
    for (Node v = 0; v < names_.size(); ++v) {
      if (const auto number = tier_of_[v]) tiers_[*number].names.push_back(names_[v]);
    }
    KnowledgeSpec spec{.forbidden = named_pairs(forbidden_, names_),
                       .required = named_pairs(required_, names_)};
    for (const auto& [number, tier] : tiers_) {
      if (!tier.names.empty()) spec.tiers.push_back(tier);
    }
    return spec;
  }

  const Names& names_;
  KnowledgeLines lines_;
  Section section_ = Section::none;
  std::map<unsigned, KnowledgeSpec::Tier> tiers_;
  std::vector<std::optional<unsigned>> tier_of_;
  NodePairs forbidden_;
  NodePairs required_;
  std::size_t pairs_ = 0;
};

}  // namespace

bool is_tetrad_knowledge(const Text& text, const Names& names) {
  return opens_section(KnowledgeLines(text, names).peek()) || looks_like_covariance(text);
}

KnowledgeSpec parse_tetrad_knowledge(const Text& text, const Names& names) {
  return TetradKnowledgeReader(text, names).read();
}

}  // namespace sepset
