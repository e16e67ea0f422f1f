#include "sepset/io/text/file.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "sepset/base/words.hpp"
#include "sepset/io/text/gzip.hpp"
#include "sepset/platform/huge_pages.hpp"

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

std::atomic<const char*> unfinished_file = nullptr;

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
    unfinished_file = name_.c_str();
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode);
  }
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  ~Temporary() {
    close(descriptor_);
    unlink(name_.c_str());
    unfinished_file = nullptr;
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

void require_file_size(std::size_t bytes) {
  if (bytes <= kMostFileBytes) return;
  fail("the content is larger than the limit of {} GB; use fewer rows, columns or digits",
       kMostFileBytes / 1'000'000'000);
}

std::string read_stream(std::FILE* file, const std::string& name) {
  const auto require_size = [&](std::size_t size) {
    naming_file(name, [&] { require_file_size(size); });
  };
  std::string bytes;
  if (struct stat status{}; fstat(fileno(file), &status) == 0) {
    require_size(status.st_size);
    reserve_on_huge_pages(bytes,
                          status.st_size + 128);  // a parser may pad the text without moving it
  }
  std::string piece(kPiece / 8, '\0');
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file);
    if (std::ferror(file) != 0) fail("cannot read {}: {}", name, last_error());
    require_size(bytes.size() + count);
    bytes.append(piece, 0, count);
  }
  return bytes;
}

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail("cannot read {}: {}; check the path", path, last_error());
  std::string bytes = read_stream(file.get(), path);
  if (is_gzip(bytes)) return naming_file(path, [&] { return gunzip(bytes); });
  return bytes;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail("unknown encoding '{}'; `iconv --list` shows the names", encoding);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size());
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

void remove_unfinished_file() noexcept {
  if (const char* name = unfinished_file) unlink(name);
}

void require_writable(const std::string& path) {
  if (path != "-" && !is_stream(path)) const Temporary trial(path);
}

bool has_extension(std::string_view path, std::string_view extension) {
  const std::string lower = lowercase(path);
  return lower.ends_with(extension) || lower.ends_with(std::string(extension) + ".gz");
}

}  // namespace sepset
