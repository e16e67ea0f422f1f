#include "sepset/io/formats/bif.hpp"

#include <map>

#include "sepset/data/cells.hpp"
#include "sepset/graph/classes.hpp"
#include "sepset/io/formats/bif_scanner.hpp"
#include "sepset/io/formats/unread_formats.hpp"

namespace sepset {
namespace {

struct BifVariable {
  BifToken name;
  std::map<std::string_view, std::size_t> levels;  // to their positions
};

struct BifEntry {
  enum class Form : std::uint8_t { row, table, fallback };

  BifToken start;
  Form form = Form::row;
  std::vector<BifToken> labels = {};
  std::vector<double> numbers = {};
};

struct BifBlock {
  std::vector<BifToken> heading;
  std::vector<BifEntry> entries = {};
  BifToken child = {};  // this and the parents come from the heading, once all names are known
  std::vector<BifToken> parents = {};
};

void read_bif_levels(BifScanner& in, BifVariable& variable) {
  if (!in.accept("type")) in.unexpected("'type', 'property' or '}'");
  if (!in.accept("discrete")) in.unexpected("'discrete'");
  in.expect('[');
  const BifToken count = in.word("the number of levels");
  in.expect(']');
  std::vector<BifToken> levels = in.levels_between('{', '}', "a level");
  if (count.text != std::to_string(levels.size())) levels = phrases_of(levels);
  for (const BifToken& level : levels) {
    if (!variable.levels.emplace(level.text, variable.levels.size()).second) {
      fail_at_token(level, "'{}' has the level '{}' twice", variable.name.text, level.text);
    }
  }
  in.accept(';');
  if (count.text != std::to_string(variable.levels.size())) {
    fail_at_token(count, "'{}' declares {} levels but lists {}; part the levels by commas",
                  variable.name.text, count.text, variable.levels.size());
  }
}

BifVariable read_bif_variable(BifScanner& in) {
  std::vector<BifToken> words = {in.word("a variable's name")};
  while (in.peek().continues) words.push_back(in.word("a variable's name"));
  BifVariable variable{phrases_of(words)[0], {}};
  in.expect('{');
  while (!in.accept('}')) {
    if (!in.skip_property()) read_bif_levels(in, variable);
  }
  if (variable.levels.empty() || variable.levels.size() > Network::kMostLevels) {
    fail_at_token(variable.name, "'{}' has {} levels, and needs from 1 to {}", variable.name.text,
                  variable.levels.size(), Network::kMostLevels);
  }
  return variable;
}

BifEntry read_bif_entry(BifScanner& in) {
  BifEntry entry{in.peek()};
  if (in.peek().is('(')) {
    entry.labels = in.levels_between('(', ')', "a parent's level");
  } else if (in.accept("table")) {
    entry.form = BifEntry::Form::table;
  } else if (in.accept("default")) {
    entry.form = BifEntry::Form::fallback;
  } else {
    in.unexpected("'(', 'table', 'default' or '}'");
  }
  for (; !in.accept(';'); in.accept(',')) {
    const BifToken word = in.word("a probability or ';'");
    if (entry.numbers.size() == Network::kMostProbabilities) {
      fail_at_token(word, "more probabilities than the limit of {}", Network::kMostProbabilities);
    }
    const double value = parse_number(word.text).value_or(-1);
    if (value < 0) {
      fail_at_token(word, "'{}' is not a probability", word.text.substr(0, 60));
    }
    entry.numbers.push_back(value);
  }
  return entry;
}

BifBlock read_bif_block(BifScanner& in) {
  in.expect('(');
  if (!in.peek().is_word) in.unexpected("a variable's name");
  BifBlock block{in.words_until(')', "a variable's name")};
  in.expect('{');
  while (!in.accept('}')) {
    if (!in.skip_property()) block.entries.push_back(read_bif_entry(in));
  }
  return block;
}

// Words that only spaces part are one name if that makes every name a declared one.
void read_heading(BifBlock& block, const Names& names) {
  block.parents = phrases_of(block.heading);
  const auto is_declared = [&](const BifToken& name) { return names.find(name.text).has_value(); };
  if (!std::ranges::all_of(block.parents, is_declared)) block.parents = block.heading;
  block.child = block.parents.front();
  block.parents.erase(block.parents.begin());
}

void skip_bif_network(BifScanner& in) {
  in.words_until('{', "the network's name");
  while (!in.accept('}')) {
    if (!in.skip_property()) in.unexpected("'property' or '}'");
  }
}

// Fills the table of one node from its block, whose parents may be in any order.
class BifTable {
 public:
  BifTable(Network& network, const std::vector<BifVariable>& variables, const BifBlock& block)
      : network_(network), variables_(variables), block_(block) {
    const Names& names = network.graph.names();
    const Node child = names.at(std::string(block.child.text));
    table_ = network.tables[child];
    width_ = network.levels[child].size();
    filled_.resize(table_.size() / width_);
    for (const BifToken& parent : block.parents)
      parents_.push_back(names.at(std::string(parent.text)));
    std::size_t stride = filled_.size();
    for (const Node p : network.graph.parents(child))
      strides_[p] = stride /= network.levels[p].size();
  }

  void fill() {
    for (const BifEntry& entry : block_.entries) {
      const std::size_t wanted = entry.form == BifEntry::Form::table ? table_.size() : width_;
      if (entry.numbers.size() != wanted) {
        fail_at_token(entry.start, "'{}' needs {} probabilities here, not {}", block_.child.text,
                      wanted, entry.numbers.size());
      }
      if (entry.form == BifEntry::Form::row) set_row(labelled_row(entry), entry, 0, 1);
      if (entry.form == BifEntry::Form::table) set_all_rows(entry);
    }
    const auto fallback =
        std::find_if(block_.entries.begin(), block_.entries.end(),
                     [](auto& entry) { return entry.form == BifEntry::Form::fallback; });
    for (std::size_t row = 0; row < filled_.size(); ++row) {
      if (filled_[row]) continue;
      if (fallback == block_.entries.end())
        fail_at_token(block_.child, "{} are missing", name(row));
      set_row(row, *fallback, 0, 1);
    }
  }

 private:
  std::string name(std::size_t row) const {
    std::vector<std::string> labels;
    for (const Node p : parents_) {
      labels.push_back(network_.levels[p][row / strides_.at(p) % network_.levels[p].size()]);
    }
    return fmt::format("the probabilities of '{}'{}", block_.child.text,
                       labels.empty() ? "" : " given (" + join(labels, ", ") + ")");
  }

  std::size_t labelled_row(const BifEntry& entry) const {
    const std::vector<BifToken> labels =
        entry.labels.size() == parents_.size() ? entry.labels : phrases_of(entry.labels);
    if (labels.size() != parents_.size()) {
      fail_at_token(entry.start, "'{}' has {}, but the row names {}", block_.child.text,
                    counted(parents_.size(), "parent"), counted(labels.size(), "level"));
    }
    std::size_t row = 0;
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      const auto& levels = variables_[parents_[i]].levels;
      const auto level = levels.find(labels[i].text);
      if (level == levels.end()) {
        fail_at_token(labels[i], "'{}' has no level '{}'; its levels are {}",
                      block_.parents[i].text, labels[i].text,
                      listing(network_.levels[parents_[i]]));
      }
      row += level->second * strides_.at(parents_[i]);
    }
    return row;
  }

  // In a `table` the child changes slowest, and the last parent of the header fastest.
  void set_all_rows(const BifEntry& entry) {
    for (std::size_t listed = 0; listed < filled_.size(); ++listed) {
      std::size_t row = 0;
      std::size_t rest = listed;
      for (auto p = parents_.rbegin(); p != parents_.rend(); ++p) {
        row += rest % network_.levels[*p].size() * strides_.at(*p);
        rest /= network_.levels[*p].size();
      }
      set_row(row, entry, listed, filled_.size());
    }
  }

  void set_row(std::size_t row, const BifEntry& entry, std::size_t first, std::size_t step) {
    if (filled_[row]) fail_at_token(entry.start, "{} are given twice", name(row));
    filled_[row] = true;
    const std::span<double> cells = table_.subspan(row * width_, width_);
    double sum = 0;
    for (std::size_t i = 0; i < width_; ++i) sum += cells[i] = entry.numbers[first + i * step];
    if (std::abs(sum - 1) > 0.01 + 1e-9) {
      fail_at_token(entry.start, "{} sum to {:.6g}, not to 1", name(row), sum);
    }
    for (double& cell : cells) cell /= sum;
  }

  const Network& network_;
  const std::vector<BifVariable>& variables_;
  const BifBlock& block_;
  std::vector<Node> parents_;
  std::map<Node, std::size_t> strides_;
  std::span<double> table_;
  std::size_t width_ = 0;
  std::vector<bool> filled_;
};

// Sorts the variables by node, and returns a network without edges or tables.
Network declared_network(std::vector<BifVariable>& variables) {
  if (variables.empty()) fail("the network has no `variable` block");
  std::vector<std::string> declared(variables.size());
  for (std::size_t i = 0; i < variables.size(); ++i) declared[i] = variables[i].name.text;
  std::stable_sort(variables.begin(), variables.end(),
                   [](const auto& a, const auto& b) { return a.name.text < b.name.text; });
  Network network;
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const BifToken& name = variables[v].name;
    if (v > 0 && name.text == variables[v - 1].name.text) {
      fail_at_token(name, "the variable '{}' is declared twice", name.text);
    }
    auto& levels = network.levels.emplace_back(variables[v].levels.size());
    for (const auto& [level, position] : variables[v].levels) levels[position] = level;
  }
  network.graph = Graph(Names(declared));
  for (const std::string& name : declared)
    network.file_order.push_back(network.graph.names().at(name));
  return network;
}

Graph declared_graph(const Names& names, const std::vector<BifVariable>& variables,
                     const std::vector<BifBlock>& blocks) {
  const auto node = [&](const BifToken& name) {
    try {
      return names.at(std::string(name.text), "variable");
    } catch (const Error& error) {
      fail_at_token(name, "{}", error.what());
    }
  };
  std::vector<Edge> edges;
  Marker children(names.size());
  Marker family(names.size());
  for (const BifBlock& block : blocks) {
    const Node child = node(block.child);
    if (!children.add(child)) {
      fail_at_token(block.child, "'{}' has a second `probability` block", block.child.text);
    }
    family.clear();
    family.add(child);
    for (const BifToken& parent : block.parents) {
      if (!family.add(node(parent)))
        fail_at_token(parent, "the block names '{}' twice", parent.text);
      edges.push_back({node(parent), child, kArrow});
    }
  }
  for (Node v = 0; v < names.size(); ++v) {
    if (!children.has(v))
      fail_at_token(variables[v].name, "'{}' has no `probability` block", names[v]);
  }
  Graph graph(names, edges);
  require_class(graph, GraphClass::dag);
  return graph;
}

}  // namespace

Network parse_bif(std::string_view text) {
  std::vector<BifVariable> variables;
  std::vector<BifBlock> blocks;
  for (BifScanner in(text); !in.peek().is_end();) {
    if (in.accept("variable")) {
      variables.push_back(read_bif_variable(in));
    } else if (in.accept("probability")) {
      blocks.push_back(read_bif_block(in));
    } else if (in.accept("network")) {
      skip_bif_network(in);
    } else if (!in.accept(';')) {
      refuse_unread_format(text);
      in.unexpected("'network', 'variable' or 'probability'");
    }
  }
  Network network = declared_network(variables);
  for (BifBlock& block : blocks) read_heading(block, network.graph.names());
  network.graph = declared_graph(network.graph.names(), variables, blocks);
  allocate_tables(network);
  for (const BifBlock& block : blocks) BifTable(network, variables, block).fill();
  return network;
}

}  // namespace sepset
