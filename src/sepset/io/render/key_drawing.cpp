#include "sepset/io/render/key_drawing.hpp"

#include <cmath>

#include "sepset/io/render/dot_words.hpp"

namespace sepset {
namespace {

// In points, at a scale of 1.
constexpr double kKeyFont = 10;
constexpr double kKeyLine = 13;
constexpr double kRowGap = 4;
constexpr double kSampleRoom = 66;
constexpr double kColumnGap = 14;

// Writes rows down a column.
class KeyColumn {
 public:
  KeyColumn(Canvas& canvas, Point corner, double width, double scale)
      : canvas_(canvas), left_(corner.x), top_(corner.y), width_(width), scale_(scale) {}

  double top() const { return top_; }

  void paragraph(std::string_view text, double indent = 0, bool is_bold = false) {
    for (const std::string& line :
         wrapped(text, width_ - indent, font() * (is_bold ? kBoldWidth : 1))) {
      canvas_.text({left_ + indent, middle()}, line, font(), is_bold);
      top_ -= scale_ * kKeyLine;
    }
  }

  void row(const KeyRow& row) {
    top_ -= scale_ * kRowGap;
    if (row.samples.empty()) return paragraph(fmt::format("{}: {}", row.look, row.meaning));
    if (!row.samples[0].caption.empty()) {
      paragraph(row.meaning);
      return captioned(row.samples);
    }
    sample(row.samples[0], left_ + 10 * scale_, 38 * scale_);
    if (row.names_ends) {
      canvas_.text({left_, middle()}, "A", font());
      canvas_.text({left_ + 51 * scale_, middle()}, "B", font());
    }
    paragraph(row.meaning, scale_ * kSampleRoom);
  }

 private:
  double font() const { return scale_ * kKeyFont; }
  double middle() const { return top_ - scale_ * kKeyLine / 2; }

  void sample(const KeySample& sample, double left, double length) {
    const double y = middle();
    if (!sample.ends) {
      // Graphviz adds a second outline around the box.
      const double outline = sample.node.find("peripheries") == std::string::npos ? 0 : 6;
      return canvas_.shape(
          Box::around({left + length / 2, y}, 24 * scale_ - outline, 12 * scale_ - outline),
          sample.node);
    }
    const auto room = [&](Mark mark) {  // the length of Graphviz's shape
      const std::string_view shape = arrow_shape(mark, *sample.ends, sample.stroke);
      const std::map<std::string_view, double> unusual = {
          {"none", 0}, {"odot", 8}, {"tee", 5}, {"normalnonetee", 20}, {"normalnormal", 20}};
      return arrow_size(sample.stroke) * (unusual.contains(shape) ? unusual.at(shape) : 10);
    };
    const Point start{left + room(sample.ends->near), y};
    const Point end{left + length - room(sample.ends->far), y};
    Route route{{start, start, end, end}};
    if (room(sample.ends->near) > 0) route.start_tip = Point{left, y};
    if (room(sample.ends->far) > 0) route.end_tip = Point{left + length, y};
    canvas_.edge(route, *sample.ends, sample.stroke);
  }

  // Side by side, as far as they fit.
  void captioned(const std::vector<KeySample>& samples) {
    const double indent = samples[0].ends ? 10 * scale_ : 0;
    const double length = (samples[0].ends ? 38 : 24) * scale_;
    const double gap = 5 * scale_;
    double x = indent;
    for (const KeySample& one : samples) {
      const std::string caption = printable(one.caption);
      const double width = length + gap + text_width(one.ends ? "100%" : caption, font());
      if (x > indent && x + width > width_) {
        x = indent;
        top_ -= scale_ * (kKeyLine + kRowGap);
      }
      sample(one, left_ + x, length);
      canvas_.text({left_ + x + length + gap, middle()}, caption, font());
      x += width + 3 * gap;
    }
    top_ -= scale_ * kKeyLine;
  }

  Canvas& canvas_;
  double left_;
  double top_;
  double width_;
  double scale_;
};

}  // namespace

void draw_key(const Key& key, Point corner, double width, double scale, Canvas& canvas) {
  constexpr double kMostColumns = 3;
  constexpr double kNarrowestShare = 0.76;
  width = std::max(width, scale * kKeyColumn);
  const double gap = scale * kColumnGap;
  const double columns = std::min(
      std::floor((width + gap) / (kNarrowestShare * scale * kKeyColumn + gap)), kMostColumns);
  const double column_width = (width + gap) / columns - gap;

  KeyColumn head(canvas, corner, width, scale);
  head.paragraph(key.title, 0, true);
  head.paragraph(key.remark);

  // A trial finds where each row would end in one long column.
  Canvas unseen(kKeyFont);
  KeyColumn trial(unseen, {}, column_width, scale);
  std::vector<double> middles;
  for (const KeyRow& row : key.rows) {
    const double before = trial.top();
    trial.row(row);
    middles.push_back((before + trial.top()) / 2);
  }
  for (std::size_t i = 0, column = 0; i < key.rows.size(); ++column) {
    const auto place = static_cast<double>(column);
    KeyColumn writer(canvas, {corner.x + place * (column_width + gap), head.top()}, column_width,
                     scale);
    while (i < key.rows.size() && middles[i] / trial.top() * columns <= place + 1)
      writer.row(key.rows[i++]);
  }
}

}  // namespace sepset
