#include "sepset/platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <system_error>

#include "sepset/base/error.hpp"

namespace sepset {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished_file = nullptr;

}  // namespace

bool path_exists(const std::string& path) {
  std::error_code absent;
  return fs::exists(path, absent);
}

bool is_folder(const std::string& path) {
  std::error_code absent;
  return fs::is_directory(path, absent);
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code absent;
  return fs::equivalent(first, second, absent);
}

Stream open_to_read(const std::string& path) {
  return {path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"),
          std::fclose};
}

std::size_t size_of_file(std::FILE* file) {
  struct stat status {};
  return fstat(fileno(file), &status) == 0 ? status.st_size : 0;
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored);
}

int open_stream_to_write(const std::string& path) {
  return path == "-" ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
}

ReplacementFile::ReplacementFile(const std::string& path) : path_(path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) fail(ErrorKind::environment, "cannot write {}: {}", path, error.message());
  if (fs::is_directory(target, error))
    fail(ErrorKind::environment, "cannot write {}: it is a folder", path);
  target_ = target.string();
  name_ = (target.parent_path() / new_name()).string();
  descriptor_ = open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) cannot_write(path);
  unfinished_file = name_.c_str();
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode);
}

ReplacementFile::~ReplacementFile() {
  close(descriptor_);
  unlink(name_.c_str());
  unfinished_file = nullptr;
}

int ReplacementFile::open_to_write() const { return dup(descriptor_); }

void ReplacementFile::replace_target() const {
  if (fsync(descriptor_) != 0 || rename(name_.c_str(), target_.c_str()) != 0) cannot_write(path_);
}

void remove_unfinished_file() noexcept {
  if (const char* name = unfinished_file) unlink(name);
}

}  // namespace sepset
