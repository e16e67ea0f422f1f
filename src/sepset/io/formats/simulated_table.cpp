#include "sepset/io/formats/simulated_table.hpp"

#include <fmt/compile.h>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/io/formats/csv_cells.hpp"

namespace sepset {
namespace {

class SampleWriter {
 public:
  SampleWriter(const Names& names, std::vector<Node> order, const SimulatedTable& table,
               const Context& context)
      : names_(names), columns_(std::move(order)), table_(table), context_(context) {
    std::erase_if(columns_, [&](Node v) { return contains(table.hidden, v); });
  }

  const std::vector<Node>& columns() const { return columns_; }

  std::string cell(std::string text) {
    if (looks_like_formula(text)) formulas_.push_back(text);
    return csv_cell(std::move(text));
  }

  // draw() makes the next row, and append(node, text) adds one of its cells.
  template <class Draw, class Append>
  void write(const Sink& sink, Draw&& draw, Append&& append) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    std::string text;
    add_line(text, [&](Node v, std::string& line) { line += cell(names_[v]); });
    if (!formulas_.empty()) {
      context_.warn("an apostrophe keeps spreadsheets from running these as formulas: " +
                    listing(formulas_));
    }
    for (std::size_t row = 0; row < table_.rows; ++row) {
      draw();
      add_line(text, append);
      if (text.size() < kPieceBytes) continue;
      sink(text);
      text.clear();
      context_.checkpoint("rows", row, table_.rows);
    }
    sink(text);
  }

 private:
  template <class Append>
  void add_line(std::string& text, Append&& append) const {
    for (const Node v : columns_) {
      append(v, text);
      text += table_.delimiter;
    }
    text.back() = '\n';
  }

  const Names& names_;
  std::vector<Node> columns_;
  const SimulatedTable& table_;
  const Context& context_;
  std::vector<std::string> formulas_;
};

}  // namespace

void write_sample(const Network& network, const SimulatedTable& table, Random& random,
                  const Sink& sink, const Context& context) {
  const Names& names = network.graph.names();
  SampleWriter writer(names, network.file_order, table, context);
  std::vector<std::vector<std::string>> cells(names.size());
  std::vector<std::string> markers;
  for (const Node v : writer.columns()) {
    for (const std::string& level : network.levels[v]) {
      cells[v].push_back(writer.cell(level));
      if (MissingMarkers{}.matches(level))
        markers.push_back(fmt::format("'{}' of {}", level, names[v]));
    }
  }
  if (!markers.empty()) {
    context.warn(fmt::format(
        "these levels read as missing values: {}; read the table with --no-default-missing",
        listing(markers, 4)));
  }
  NetworkSampler sampler(network);
  std::span<const Level> row;
  writer.write(
      sink, [&] { row = sampler.draw(random); },
      [&](Node v, std::string& text) { text += cells[v][row[v]]; });
}

void write_sample(const GaussianModel& model, const SimulatedTable& table, Random& random,
                  const Sink& sink, const Context& context) {
  std::vector<double> row(model.names().size());
  const auto append = [&](Node v, std::string& text) {
    std::array<char, 32> digits{};
    char* first = digits.data();
    text.append(first, fmt::format_to(first, FMT_COMPILE("{}"), row[v]));
  };
  SampleWriter(model.names(), all_nodes(model.names().size()), table, context)
      .write(
          sink, [&] { model.draw(random, row); }, append);
}

}  // namespace sepset
