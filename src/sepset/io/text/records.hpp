// Finds the records and cells of delimited text (RFC 4180, and padding). It is our own scanner
// because libcsv, with empty callbacks, needed longer for a table than a whole search does. It
// classifies 64 bytes at a time, and masks quoted stretches by a prefix sum of the quotes (Langdale
// and Lemire 2019). Cells stay raw, so that only the distinct ones need cleaning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sepset {

/// A file's text without a byte-order mark, each line ended by LF, and followed by bytes that
/// may be read but mean nothing.
class Text {
 public:
  static constexpr std::size_t kPadding = 64;

  /// An empty `encoding` is UTF-8, which `require_utf8` then checks piece by piece.
  Text(std::string bytes, const std::string& encoding);

  const char* data() const { return bytes_.data(); }
  std::size_t size() const { return bytes_.size() - kPadding; }
  std::string_view view() const { return {data(), size()}; }

  /// The number of the line that holds this byte. It counts, so it is for messages only.
  std::size_t line_at(std::size_t offset) const;
  /// The offset of the line after the one that holds this byte.
  std::size_t next_line(std::size_t offset) const;

  /// Throws, naming `--encoding` and the file's first faulty line, unless this part is UTF-8.
  void require_utf8(std::string_view part) const;

 private:
  std::string bytes_;
};

/// A raw cell without its padding and quotes.
std::string clean_cell(std::string_view raw);

using Offset = std::uint32_t;

/// The delimiter that stands for any run of spaces and tabs.
inline constexpr char kSpaces = ' ';

/// Reads records one by one, and passes over those that have only empty cells.
class RecordScanner {
 public:
  /// Reads the records that start from `begin` and before `end`.
  RecordScanner(const Text& text, char delimiter, std::size_t begin, std::size_t end);

  /// Moves to the next record, if there is one. Throws at a quote that is not properly closed.
  bool next();

  std::size_t cells() const { return count_ - 1; }
  /// Cell i runs from bounds[i] to the byte before bounds[i + 1], which is its delimiter.
  std::span<const Offset> bounds() const { return {bounds_.data(), count_}; }
  std::string_view raw(std::size_t cell) const {
    return {text_.data() + bounds_[cell], bounds_[cell + 1] - bounds_[cell] - 1};
  }
  std::vector<std::string> cleaned() const;

  /// The offsets of this record, and of what follows it.
  std::size_t start() const { return bounds_[0]; }
  std::size_t position() const { return position_; }

 private:
  void skip_empty_lines();
  bool split_regular();
  void split_any();
  std::size_t skip_padding(std::size_t at) const;
  std::size_t skip_quoted(std::size_t at) const;
  bool ends_cell(char c) const;
  void make_room();

  const Text& text_;
  char delimiter_;
  std::size_t position_;
  std::size_t end_;
  std::vector<Offset> bounds_;
  std::size_t count_ = 0;
};

}  // namespace sepset
