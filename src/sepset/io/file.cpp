#include "sepset/io/file.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "sepset/run/words.hpp"

namespace sepset {
namespace {

namespace fs = std::filesystem;

using GzFile = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

constexpr std::size_t kPiece = std::size_t{1} << 20;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_write(const std::string& path) {
  fail("cannot write {}: {}", path == "-" ? "standard output" : path, last_error());
}

// Takes over the descriptor, and closes it.
void write_to(int descriptor, const std::string& path,
              const std::function<void(const Sink&)>& produce) {
  GzFile file(gzdopen(descriptor, lowercase(path).ends_with(".gz") ? "wb" : "wT"), gzclose);
  if (!file) cannot_write(path);
  gzbuffer(file.get(), 1 << 16);
  produce([&](std::string_view piece) {
    if (gzfwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) cannot_write(path);
  });
  if (gzclose(file.release()) != Z_OK) cannot_write(path);
}

// Pipes and devices cannot be replaced by a rename.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// A new file beside the target, removed unless it has been renamed.
class Temporary {
 public:
  explicit Temporary(const std::string& path) : path_(path) {
    std::error_code error;
    target_ = fs::weakly_canonical(path, error);  // writes through symbolic links
    if (error) fail("cannot write {}: {}", path, error.message());
    if (fs::is_directory(target_, error)) fail("cannot write {}: it is a folder", path);
    name_ = target_.parent_path() / fmt::format(".sepset-{:08x}.tmp", std::random_device{}());
    descriptor_ = open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) cannot_write(path);
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode);
  }
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary() {
    close(descriptor_);
    unlink(name_.c_str());
  }

  int descriptor() const { return descriptor_; }

  void replace_target() const {
    if (fsync(descriptor_) != 0 || rename(name_.c_str(), target_.c_str()) != 0) cannot_write(path_);
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path name_;
  int descriptor_ = -1;
};

}  // namespace

std::string read_file(const std::string& path) {
  const GzFile file(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"),
                    gzclose);
  if (!file) fail("cannot read {}: {}; check the path", path, last_error());
  const auto require_within_limit = [&](std::size_t size) {
    if (size <= kMostFileBytes) return;
    fail("{} holds more than the limit of {} GiB; use fewer rows or columns", path,
         kMostFileBytes >> 30);
  };
  std::string bytes;
  std::error_code unknown;
  if (const auto size = fs::file_size(path, unknown); !unknown) {
    require_within_limit(size);
    bytes.reserve(size + 128);  // a parser may pad the text without moving it
  }
  std::string piece(kPiece / 8, '\0');
  for (int count = 0; (count = gzread(file.get(), piece.data(), piece.size())) > 0;) {
    require_within_limit(bytes.size() + count);
    bytes.append(piece, 0, count);
  }
  int code = Z_OK;
  gzerror(file.get(), &code);
  if (code == Z_ERRNO) fail("cannot read {}: {}", path, last_error());
  if (code != Z_OK) fail("{}: the gzip data are cut short or damaged; copy the file again", path);
  return bytes;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    fail("unknown encoding '{}'; `iconv --list` shows the names", encoding);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  std::string piece(std::min(kPiece, 4 * bytes.size() + 16), '\0');
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t in_left = bytes.size(); in_left > 0;) {
    char* out = piece.data();
    std::size_t out_left = piece.size();
    const bool stopped = iconv(opened, &in, &in_left, &out, &out_left) == std::size_t(-1);
    const bool invalid = stopped && errno != E2BIG;
    text.append(piece.data(), out);
    if (invalid) {
      fail("line {}: the text is not {}", std::count(text.begin(), text.end(), '\n') + 1, encoding);
    }
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void write_file(const std::string& path, const std::function<void(const Sink&)>& produce) {
  if (path == "-") return write_to(dup(STDOUT_FILENO), path, produce);
  if (is_stream(path)) return write_to(open(path.c_str(), O_WRONLY | O_CLOEXEC), path, produce);
  const Temporary temporary(path);
  write_to(dup(temporary.descriptor()), path, produce);
  temporary.replace_target();
}

void write_file(const std::string& path, std::string_view content) {
  write_file(path, [&](const Sink& sink) { sink(content); });
}

void require_writable(const std::string& path) {
  if (path != "-" && !is_stream(path)) const Temporary trial(path);
}

bool has_extension(std::string_view path, std::string_view extension) {
  const std::string lower = lowercase(path);
  return lower.ends_with(extension) || lower.ends_with(std::string(extension) + ".gz");
}

}  // namespace sepset
