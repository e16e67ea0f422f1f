#include "sepset/platform/process.hpp"

#include <algorithm>
#include <array>

#include "sepset/base/error.hpp"
#include "sepset/platform/windows/win32.hpp"

// After windows.h, which it needs.
#include <shellapi.h>

namespace sepset {
namespace {

constexpr DWORD kLargestTransfer = 1 << 20;

[[noreturn]] void cannot_use(std::string_view what) {
  fail(ErrorKind::environment, "cannot use {} to run another program: {}", what,
       last_windows_error());
}

void rewind_file(HANDLE file) {
  if (!SetFilePointerEx(file, {}, nullptr, FILE_BEGIN)) cannot_use("a temporary file");
}

// A file that goes when it is closed. Unlike a pipe, it cannot fill up and block either process.
OwnedHandle scratch_file(std::string_view content) {
  const std::wstring folder =
      text_from_windows([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
  std::array<wchar_t, MAX_PATH> name{};
  if (GetTempFileNameW(folder.c_str(), L"sep", 0, name.data()) == 0) cannot_use("a temporary file");
  OwnedHandle file =
      own_handle(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                             FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (!file) cannot_use("a temporary file");
  for (DWORD written = 0; !content.empty(); content.remove_prefix(written)) {
    const std::string_view piece = content.substr(0, kLargestTransfer);
    if (!WriteFile(file.get(), piece.data(), piece.size(), &written, nullptr))
      cannot_use("a temporary file");
  }
  rewind_file(file.get());
  return file;
}

// Appends up to `count` bytes, and tells whether there were any.
bool read_piece(HANDLE source, DWORD count, std::string& bytes, std::string_view what) {
  const std::size_t size = bytes.size();
  bytes.resize(size + count);
  if (!ReadFile(source, &bytes[size], count, &count, nullptr)) cannot_use(what);
  bytes.resize(size + count);
  return count > 0;
}

// Such a pipe cannot be waited on with a time limit, so it is polled.
std::string read_until_closed(HANDLE pipe, const std::function<void()>& while_waiting) {
  constexpr DWORD kPollMilliseconds = 5;
  std::string bytes;
  for (DWORD ready = 0; PeekNamedPipe(pipe, nullptr, 0, nullptr, &ready, nullptr);) {
    while_waiting();
    if (ready == 0) {
      Sleep(kPollMilliseconds);
    } else {
      read_piece(pipe, ready, bytes, "a pipe");
    }
  }
  if (GetLastError() != ERROR_BROKEN_PIPE) cannot_use("a pipe");
  return bytes;
}

// A program gets one line, which it splits again. There, backslashes are special only before a
// quote.
std::wstring command_line_of(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widen(line);
}

// Left to itself, Windows would first look in the current folder, among the user's data.
std::wstring find_on_path(const std::wstring& program) {
  const std::wstring folders = text_from_windows(
      [](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(L"PATH", text, size); });
  if (folders.empty()) return {};
  return text_from_windows([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), program.c_str(), L".exe", size, text, nullptr);
  });
}

// With these as its standard input, output and error, and no other handle of this process.
OwnedHandle spawn(const std::vector<std::string>& command, std::array<HANDLE, 3> streams,
                  std::string& why_not_started) {
  const std::wstring program = find_on_path(widen(command.at(0)));
  if (program.empty()) {
    why_not_started = "it is not on the PATH";
    return own_handle(nullptr);
  }
  for (const HANDLE stream : streams)
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  std::wstring line = command_line_of(command);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) cannot_use("a pipe");
  PROCESS_INFORMATION child{};
  if (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                streams.data(), sizeof streams, nullptr, nullptr) &&
      CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr,
                     &start.StartupInfo, &child)) {
    CloseHandle(child.hThread);
  } else {
    why_not_started = last_windows_error();
  }
  DeleteProcThreadAttributeList(start.lpAttributeList);
  return own_handle(child.hProcess);
}

}  // namespace

std::int64_t process_id() { return GetCurrentProcessId(); }

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  if (!wide) throw std::bad_alloc();
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(narrow(wide[i]));
  return words;
}

ProgramRun run_program(std::vector<std::string> command, std::string_view input,
                       const std::function<void()>& while_waiting) {
  const OwnedHandle source = scratch_file(input);
  const OwnedHandle errors = scratch_file("");
  std::array<HANDLE, 2> ends{};
  if (!CreatePipe(&ends[0], &ends[1], nullptr, kLargestTransfer)) cannot_use("a pipe");
  const OwnedHandle reading = own_handle(ends[0]);
  OwnedHandle writing = own_handle(ends[1]);
  ProgramRun run;
  const OwnedHandle child =
      spawn(command, {source.get(), writing.get(), errors.get()}, run.why_not_started);
  if (!child) return run;
  writing.reset();
  try {
    run.output = read_until_closed(reading.get(), while_waiting);
  } catch (...) {
    TerminateProcess(child.get(), 1);
    WaitForSingleObject(child.get(), INFINITE);
    throw;
  }
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(child.get(), &status);
  run.exit_status = static_cast<int>(status);
  rewind_file(errors.get());
  while (read_piece(errors.get(), 1 << 14, run.errors, "a temporary file")) continue;
  return run;
}

}  // namespace sepset
