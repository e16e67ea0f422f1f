#include "sepset/io/text/file.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>

#include "sepset/base/words.hpp"
#include "sepset/io/text/gzip.hpp"
#include "sepset/io/text/packed_formats.hpp"
#include "sepset/platform/encodings.hpp"
#include "sepset/platform/files.hpp"
#include "sepset/platform/huge_pages.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

// Takes over the descriptor, and closes it.
void write_to(int descriptor, const std::string& path,
              const std::function<void(const Sink&)>& produce) {
  GzFile file(gzdopen(descriptor, lowercase(path).ends_with(".gz") ? "wb" : "wT"), gzclose);
  if (!file) cannot_write(path);
  gzbuffer(file.get(), 1 << 16);
  produce([&](std::string_view piece) {
    throw_if_cancelled();
    if (gzfwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) cannot_write(path);
  });
  if (gzclose(file.release()) != Z_OK) cannot_write(path);
}

std::string read_bytes(const std::string& path) {
  constexpr std::size_t kPiece = std::size_t{1} << 17;
  constexpr std::size_t kPadding = 128;  // a parser may pad the text without moving it
  const Stream file = open_to_read(path);
  if (!file)
    fail(ErrorKind::environment, "cannot read {}: {}; check the path", path, last_system_error());
  const auto require_size = [&](std::size_t size) {
    naming_file(path, [&] { require_file_size(size); });
  };
  const std::size_t size = size_of_file(file.get());
  require_size(size);
  std::string bytes;
  reserve_on_huge_pages(bytes, size + kPadding);
  std::string piece(kPiece, '\0');
  while (std::feof(file.get()) == 0) {
    throw_if_cancelled();
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get());
    if (std::ferror(file.get()) != 0)
      fail(ErrorKind::environment, "cannot read {}: {}", path, last_system_error());
    require_size(bytes.size() + count);
    bytes.append(piece, 0, count);
  }
  return bytes;
}

}  // namespace

void require_file_size(std::size_t bytes) {
  if (bytes <= kMostFileBytes) return;
  fail("the content is larger than the limit of {} GB; use fewer rows, columns or digits",
       kMostFileBytes / 1'000'000'000);
}

std::string read_file(const std::string& path) {
  std::string bytes = read_bytes(path);
  naming_file(path, [&] {
    if (is_gzip(bytes)) bytes = gunzip(bytes);
    refuse_packed_format(bytes);
  });
  return bytes;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  DecodedText decoded = decode_text(bytes, encoding);
  std::string text = std::move(decoded.text);
  if (!decoded.is_whole) {
    fail("line {}: the text is not {}", std::count(text.begin(), text.end(), '\n') + 1, encoding);
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void write_file(const std::string& path, const std::function<void(const Sink&)>& produce) {
  if (is_stream(path)) return write_to(open_stream_to_write(path), path, produce);
  const ReplacementFile file(path);
  write_to(file.open_to_write(), path, produce);
  file.replace_target();
}

void write_file(const std::string& path, std::string_view content) {
  write_file(path, [&](const Sink& sink) { sink(content); });
}

void require_writable(const std::string& path) {
  if (!is_stream(path)) const ReplacementFile trial(path);
}

bool has_extension(std::string_view path, std::string_view extension) {
  const std::string lower = lowercase(path);
  return lower.ends_with(extension) || lower.ends_with(std::string(extension) + ".gz");
}

}  // namespace sepset
