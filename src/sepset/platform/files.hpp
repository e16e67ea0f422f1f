// What the standard library lacks for files: descriptors, and a file that appears whole or not at
// all. io/text/file.hpp reads and writes on top of this. On Windows, paths are UTF-8 here, and
// all streams are binary.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace sepset {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Why the last call to the system failed, in words.
std::string last_system_error();

/// Throws, with the path and `last_system_error`.
[[noreturn]] void cannot_write(const std::string& path);

bool path_exists(const std::string& path);
bool is_folder(const std::string& path);

/// Whether both paths lead to one file that exists.
bool is_same_file(const std::string& first, const std::string& second);

/// Opens a file, or standard input for `-`, to read its bytes. Null on failure.
Stream open_to_read(const std::string& path);

/// The size of an open file; 0 if it has none, as a pipe.
std::size_t size_of_file(std::FILE* file);

/// Whether the path is `-`, a pipe or a device, which a `ReplacementFile` cannot replace.
bool is_stream(const std::string& path);

/// A new descriptor that writes to such a path, or -1. The caller closes it.
int open_stream_to_write(const std::string& path);

/// A new file beside the target, with the target's permissions. It is removed unless it has
/// replaced the target. A symbolic link is followed.
class ReplacementFile {
 public:
  /// Throws if the file cannot be made.
  explicit ReplacementFile(const std::string& path);
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;
  ~ReplacementFile();

  /// A new descriptor that writes to the file, or -1. The caller closes it.
  int open_to_write() const;

  /// Waits until the content is on the disk, and renames the file.
  void replace_target() const;

 private:
  static std::string new_name();

  std::string path_;  // as the user gave it
  std::string target_;
  std::string name_;
  int descriptor_ = -1;
};

/// Removes the newest `ReplacementFile`, for a program that is about to end. It is safe in a signal
/// handler.
void remove_unfinished_file() noexcept;

}  // namespace sepset
