#include "sepset/io/text/gzip.hpp"

#include <zlib.h>

#include <memory>

#include "sepset/io/text/file.hpp"

namespace sepset {
namespace {

// Tables shrink about 3 to 30 times, and one line repeated up to 1000 times.
constexpr std::size_t kMostExpansion = 200;
constexpr std::size_t kMostExpandedBytes = 256'000'000;

void require_modest_expansion(std::size_t packed, std::size_t unpacked) {
  if (unpacked <= kMostExpandedBytes || unpacked <= kMostExpansion * packed) return;
  fail(
      "the gzip data expand more than {} times, and the limit for such data is {} MB; if the file "
      "is sound, decompress it first",
      kMostExpansion, kMostExpandedBytes / 1'000'000);
}

void inflate_members(std::string_view bytes, const Sink& sink) {
  constexpr int kGzipWindow = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string piece(std::size_t{1} << 17, '\0');
  std::size_t total = 0;
  for (int code = Z_OK; code != Z_STREAM_END || stream.avail_in > 0;) {
    if (code == Z_STREAM_END) inflateReset(&stream);
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    code = inflate(&stream, Z_NO_FLUSH);
    if (code == Z_MEM_ERROR) throw std::bad_alloc();
    if (code != Z_OK && code != Z_STREAM_END) {
      fail("the gzip data are cut short or damaged; copy the file again");
    }
    const std::size_t count = piece.size() - stream.avail_out;
    total += count;
    require_modest_expansion(bytes.size() - stream.avail_in, total);
    require_file_size(total);
    sink({piece.data(), count});
    // Tapes and some archivers fill the last block with zeros.
    while (code == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in == 0) {
      ++stream.next_in;
      --stream.avail_in;
    }
  }
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

std::string gunzip(std::string_view bytes) {
  require_file_size(bytes.size());
  try {
    std::string content;
    inflate_members(bytes, [&](std::string_view piece) { content += piece; });
    return content;
  } catch (const std::bad_alloc&) {
    // More memory is no remedy for a file that is damaged or past a limit.
    inflate_members(bytes, [](std::string_view) {});
    throw;
  }
}

}  // namespace sepset
