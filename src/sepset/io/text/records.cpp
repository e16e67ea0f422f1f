#include "sepset/io/text/records.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cstring>

#include "sepset/base/words.hpp"
#include "sepset/data/table.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

constexpr std::size_t kBlock = 64;
constexpr std::string_view kNameEncoding =
    "save it as UTF-8, or name its encoding, such as --encoding windows-1252 or --encoding utf-16";

void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size();) {  // text[at] is CR
    if (text[++at] != '\n') text[kept++] = '\n';
    const std::size_t stop = std::min(text.find('\r', at), text.size());
    std::memmove(&text[kept], &text[at], stop - at);
    kept += stop - at;
    at = stop;
  }
  text.resize(kept);
}

// Bit i tells whether byte i of a block is this character. Highway has no target for plain x86-64.
inline std::uint64_t places_of(char character, const char* block) {
  std::uint64_t places = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kBlock; i += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + i));
    const std::uint64_t bits = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(character)));
    places |= bits << i;
  }
#else
  for (std::size_t i = 0; i < kBlock; ++i) places |= std::uint64_t{block[i] == character} << i;
#endif
  return places;
}

// Bit i becomes the parity of bits 0 to i.
std::uint64_t prefix_parity(std::uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

}  // namespace

Text::Text(std::string bytes, const std::string& encoding)
    : bytes_(encoding.empty() ? std::move(bytes) : to_utf8(bytes, encoding)) {
  require_file_size(bytes_.size());
  if (bytes_.starts_with("\xEF\xBB\xBF")) bytes_.erase(0, 3);
  unify_line_ends(bytes_);
  if (const std::size_t zero = bytes_.find('\0'); zero != std::string::npos) {
    fail("line {}: the file has a zero byte, so it is not UTF-8 text; {}", line_at(zero),
         kNameEncoding);
  }
  if (!bytes_.ends_with('\n')) bytes_ += '\n';
  bytes_.append(kPadding, '\0');
}

std::size_t Text::line_at(std::size_t offset) const {
  return 1 + std::count(data(), data() + offset, '\n');
}

std::size_t Text::next_line(std::size_t offset) const {
  return offset < size() ? view().find('\n', offset) + 1 : size();
}

void Text::require_utf8(std::string_view part) const {
  if (std::ranges::all_of(part, [](unsigned char c) { return c < 0x80; })) return;
  try {
    to_utf8(part);
  } catch (const Error&) {
    try {
      to_utf8(view());
    } catch (const Error& with_line) {
      fail("{}; {}", with_line.what(), kNameEncoding);
    }
  }
}

std::string clean_cell(std::string_view raw) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  std::string_view cell = trim(raw);
  const bool quoted = cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
  if (quoted) cell = trim(cell.substr(1, cell.size() - 2));
  while (cell.starts_with(kNoBreakSpace)) cell = trim(cell.substr(kNoBreakSpace.size()));
  while (cell.ends_with(kNoBreakSpace)) {
    cell = trim(cell.substr(0, cell.size() - kNoBreakSpace.size()));
  }
  if (!quoted) return std::string(cell);
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) text += cell[i];
  return text;
}

RecordScanner::RecordScanner(const Text& text, char delimiter, std::size_t begin, std::size_t end)
    : text_(text), delimiter_(delimiter), position_(begin), end_(end), bounds_(2 * kBlock) {}

bool RecordScanner::next() {
  skip_empty_lines();
  if (position_ >= end_) return false;
  bounds_[0] = static_cast<Offset>(position_);
  if (delimiter_ == kSpaces || !split_regular()) split_any();
  return true;
}

std::vector<std::string> RecordScanner::cleaned() const {
  std::vector<std::string> result(cells());
  for (std::size_t i = 0; i < cells(); ++i) result[i] = clean_cell(raw(i));
  return result;
}

void RecordScanner::skip_empty_lines() {
  const char* text = text_.data();
  for (std::size_t at = position_; position_ < end_; ++at) {
    if (text[at] == '\n') {
      position_ = at + 1;
    } else if (text[at] == '"' && text[at + 1] == '"' && ends_cell(text[at + 2])) {
      ++at;
    } else if (text[at] != delimiter_ && text[at] != ' ' && text[at] != '\t') {
      return;
    }
  }
}

void RecordScanner::make_room() {
  if (count_ + kBlock <= bounds_.size()) return;
  if (count_ > 2 * kMostVariables) {
    fail("line {} has more than the limit of {} columns", text_.line_at(start()), kMostVariables);
  }
  bounds_.resize(2 * bounds_.size());
}

// Gives up on a record with a quote that does not touch its cell's edge or another quote.
bool RecordScanner::split_regular() {
  count_ = 1;
  // Carried from block to block: inside quotes (all bits), after an edge, after a closing quote.
  std::uint64_t was_inside = 0;
  std::uint64_t was_edge = 1;
  std::uint64_t was_closing = 0;
  for (std::size_t at = position_; at < text_.size(); at += kBlock) {
    const char* block = text_.data() + at;
    const std::uint64_t quotes = places_of('"', block);
    std::uint64_t line_ends = places_of('\n', block);
    std::uint64_t stops = places_of(delimiter_, block) | line_ends;
    const std::uint64_t edges = stops | quotes;
    std::uint64_t irregular = 0;
    if ((quotes | was_inside | was_closing) != 0) {
      const std::uint64_t inside = prefix_parity(quotes) ^ was_inside;
      const std::uint64_t closing = quotes & ~inside;
      irregular =
          (quotes & inside & ~(edges << 1 | was_edge)) | ((closing << 1 | was_closing) & ~edges);
      stops &= ~inside;
      line_ends &= ~inside;
      was_inside = -(inside >> 63);
      was_closing = closing >> 63;
    }
    was_edge = edges >> 63;
    const std::uint64_t in_record = line_ends ^ (line_ends - 1);
    if ((irregular & in_record) != 0) return false;
    make_room();
    Offset* bound = bounds_.data() + count_;
    for (stops &= in_record; stops != 0; stops &= stops - 1) {
      *bound++ = static_cast<Offset>(at + 1 + std::countr_zero(stops));
    }
    count_ = bound - bounds_.data();
    if (line_ends != 0) {
      position_ = bound[-1];
      return true;
    }
  }
  return false;
}

void RecordScanner::split_any() {
  const char* text = text_.data();
  count_ = 1;
  for (std::size_t at = position_;;) {
    at = skip_padding(at);
    if (text[at] == '"') at = skip_quoted(at);
    while (!ends_cell(text[at])) ++at;
    make_room();
    bounds_[count_++] = static_cast<Offset>(at + 1);
    const std::size_t stop = delimiter_ == kSpaces ? skip_padding(at) : at;
    if (text[stop] == '\n') {
      position_ = stop + 1;
      return;
    }
    ++at;
  }
}

std::size_t RecordScanner::skip_padding(std::size_t at) const {
  const char* text = text_.data();
  while (text[at] == ' ' || (text[at] == '\t' && delimiter_ != '\t')) ++at;
  return at;
}

std::size_t RecordScanner::skip_quoted(std::size_t at) const {
  const char* text = text_.data();
  const std::size_t opening = at;
  while (text[at] == '"') {
    at = text_.view().find('"', at + 1);
    if (at++ == std::string_view::npos) {
      fail("line {}: a quote opens and never closes; close it or remove it",
           text_.line_at(opening));
    }
  }
  if (!ends_cell(text[at]) && !ends_cell(text[skip_padding(at)])) {
    fail(
        "line {}: text follows the closing quote of a cell; double each quote inside a quoted cell",
        text_.line_at(opening));
  }
  return at;
}

bool RecordScanner::ends_cell(char c) const {
  return c == delimiter_ || c == '\n' || (c == '\t' && delimiter_ == kSpaces);
}

}  // namespace sepset
