#include "sepset/platform/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cerrno>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "sepset/base/error.hpp"
#include "sepset/platform/windows/win32.hpp"

namespace sepset {
namespace {

constexpr std::wstring_view kDevicePrefix = LR"(\\.\)";
constexpr std::wstring_view kLongPathPrefix = LR"(\\?\)";
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Windows handles Ctrl-C on a thread of its own.
std::mutex unfinished_mutex;
const std::string* unfinished_file = nullptr;
// A removed file may keep its name until it is closed, and must not replace its target by then.
std::string removed_file;

void set_unfinished_file(const std::string* name) {
  const std::scoped_lock lock(unfinished_mutex);
  unfinished_file = name;
}

// An absolute path. A device such as NUL gets its prefix, and so does a path past MAX_PATH.
std::wstring windows_path(const std::string& path) {
  const std::wstring given = widen(path);
  const std::wstring full = text_from_windows([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(given.c_str(), size, text, nullptr);
  });
  if (full.size() < MAX_PATH || full.starts_with(kLongPathPrefix)) return full;
  return std::wstring(kLongPathPrefix) +
         (full.starts_with(LR"(\\)") ? L"UNC" + full.substr(1) : full);
}

OwnedHandle open_to_inspect(const std::string& path) {
  return own_handle(CreateFileW(windows_path(path).c_str(), 0, kShareAll, nullptr, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of_file(const std::string& path) {
  const OwnedHandle file = open_to_inspect(path);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || !GetFileInformationByHandle(file.get(), &facts)) return std::nullopt;
  return std::tuple(facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

std::string following_links(const std::string& path) {
  const OwnedHandle file = open_to_inspect(path);
  const std::wstring target = text_from_windows([&](wchar_t* text, DWORD size) {
    return file ? GetFinalPathNameByHandleW(file.get(), text, size, 0) : 0;
  });
  return narrow(target.empty() ? windows_path(path) : target);
}

void copy_permissions(const std::wstring& from, const std::wstring& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  if (size > 0 &&
      GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size)) {
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, permissions.data());
  }
}

// In text mode, Windows would change line ends, and stop reading at Ctrl-Z.
int binary_copy_of(std::FILE* stream) {
  const int descriptor = _dup(_fileno(stream));
  if (descriptor >= 0) _setmode(descriptor, _O_BINARY);
  return descriptor;
}

}  // namespace

bool path_exists(const std::string& path) {
  return GetFileAttributesW(windows_path(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

bool is_folder(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(windows_path(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool is_same_file(const std::string& first, const std::string& second) {
  if (is_stream(first) || is_stream(second)) return false;
  const auto identity = identity_of_file(first);
  return identity && identity == identity_of_file(second);
}

Stream open_to_read(const std::string& path) {
  if (path == "-") return {_fdopen(binary_copy_of(stdin), "rb"), std::fclose};
  Stream file(_wfopen(windows_path(path).c_str(), L"rbN"), std::fclose);
  if (!file && is_folder(path)) errno = EISDIR;
  return file;
}

std::size_t size_of_file(std::FILE* file) {
  struct _stat64 status {};
  const bool is_plain = _fstat64(_fileno(file), &status) == 0 && (status.st_mode & _S_IFREG) != 0;
  return is_plain ? status.st_size : 0;
}

bool is_stream(const std::string& path) {
  return path == "-" || windows_path(path).starts_with(kDevicePrefix);
}

int open_stream_to_write(const std::string& path) {
  return path == "-" ? binary_copy_of(stdout)
                     : _wopen(windows_path(path).c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
}

ReplacementFile::ReplacementFile(const std::string& path)
    : path_(path), target_(following_links(path)) {
  if (is_folder(path)) fail(ErrorKind::environment, "cannot write {}: it is a folder", path);
  name_ = target_.substr(0, target_.rfind('\\') + 1) + new_name();
  // Shared so, the file can be renamed or removed while it is open.
  const HANDLE file = CreateFileW(windows_path(name_).c_str(), GENERIC_WRITE, kShareAll, nullptr,
                                  CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE)
    fail(ErrorKind::environment, "cannot write {}: {}", path, last_windows_error());
  descriptor_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY | _O_NOINHERIT);
  if (descriptor_ < 0) {
    CloseHandle(file);
    DeleteFileW(windows_path(name_).c_str());
    cannot_write(path);
  }
  set_unfinished_file(&name_);
  copy_permissions(windows_path(target_), windows_path(name_));
}

ReplacementFile::~ReplacementFile() {
  _close(descriptor_);
  DeleteFileW(windows_path(name_).c_str());
  set_unfinished_file(nullptr);
}

int ReplacementFile::open_to_write() const { return _dup(descriptor_); }

void ReplacementFile::replace_target() const {
  if (_commit(descriptor_) != 0) cannot_write(path_);
  const std::scoped_lock lock(unfinished_mutex);
  if (name_ == removed_file) fail(ErrorKind::environment, "cannot write {}: interrupted", path_);
  if (!MoveFileExW(windows_path(name_).c_str(), windows_path(target_).c_str(),
                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    const std::string cause = last_windows_error();
    // Spreadsheets lock the files that they show.
    fail(ErrorKind::environment, "cannot write {}: {}{}", path_, cause,
         path_exists(target_) ? "; close it if another program has it open" : "");
  }
}

void remove_unfinished_file() noexcept {
  const std::scoped_lock lock(unfinished_mutex);
  if (unfinished_file == nullptr) return;
  removed_file = *unfinished_file;
  DeleteFileW(windows_path(removed_file).c_str());
}

}  // namespace sepset
