#include "sepset/io/text/packed_formats.hpp"

#include "sepset/base/error.hpp"

namespace sepset {

void refuse_packed_format(std::string_view bytes) {
  const auto refuse = [](std::string_view format) {
    fail("the file is compressed with {}, and only gzip is read; decompress it first", format);
  };
  if (bytes.starts_with("\xFD\x37zXZ")) refuse("xz");
  if (bytes.starts_with("\x28\xB5\x2F\xFD")) refuse("zstd");
  if (bytes.starts_with("\x04\x22\x4D\x18")) refuse("lz4");
  if (bytes.starts_with("7z\xBC\xAF\x27\x1C")) refuse("7-Zip");
  if (bytes.starts_with("Rar!\x1A\x07")) refuse("RAR");
  // A text may start with BZh, so the mark of the first block must follow the block size.
  if (bytes.starts_with("BZh") && bytes.size() > 4 && bytes.substr(4).starts_with("1AY&SY")) {
    refuse("bzip2");
  }
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail("this is a workbook or a zip archive; export the table as CSV, or unpack the archive");
  }
}

}  // namespace sepset
