#include "sepset/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "sepset/base/error.hpp"
#include "sepset/platform/files.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace sepset {
namespace {

[[noreturn]] void cannot_use(std::string_view what) {
  fail(ErrorKind::environment, "cannot use {} to run another program: {}", what,
       last_system_error());
}

// A nameless file. Unlike a pipe, it cannot fill up and block either process.
Stream scratch_file(std::string_view content) {
  Stream file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    cannot_use("a temporary file");
  }
  return file;
}

// The end to read from, and the end to write to.
std::pair<Stream, Stream> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_use("a pipe");
  Stream reading(fdopen(ends[0], "rb"), std::fclose);
  Stream writing(fdopen(ends[1], "wb"), std::fclose);
  if (!reading || !writing) cannot_use("a pipe");
  return {std::move(reading), std::move(writing)};
}

std::string read_to_end(std::FILE* file, std::string_view what) {
  std::string bytes;
  std::array<char, 1 << 14> piece{};
  while (std::feof(file) == 0) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file));
    if (std::ferror(file) != 0) cannot_use(what);
  }
  return bytes;
}

// With these as its standard input, output and error. Returns 0, or the number of the error.
int spawn(pid_t& child, std::vector<std::string>& command, const std::array<std::FILE*, 3>& files) {
  std::vector<char*> words(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  int error = 0;
  for (int i = 0; i < std::ssize(files) && error == 0; ++i) {
    error = posix_spawn_file_actions_adddup2(&streams, fileno(files[i]), i);
  }
  if (error == 0) {
    error = posix_spawnp(&child, command.at(0).c_str(), &streams, nullptr, words.data(), environ);
  }
  posix_spawn_file_actions_destroy(&streams);
  return error;
}

}  // namespace

// The output comes through a pipe, since a program may not notice when the end of a file is lost on
// a full disk.
std::int64_t process_id() { return getpid(); }

ProgramRun run_program(std::vector<std::string> command, std::string_view input) {
  const Stream source = scratch_file(input);
  const Stream errors = scratch_file("");
  auto [reading, writing] = open_pipe();
  ProgramRun run;
  pid_t child = 0;
  if (const int error = spawn(child, command, {source.get(), writing.get(), errors.get()})) {
    if (error == ENOMEM) throw std::bad_alloc();
    run.why_not_started = std::generic_category().message(error);
    return run;
  }
  writing.reset();
  run.output = read_to_end(reading.get(), "a pipe");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFSIGNALED(status)) run.signal = WTERMSIG(status);
  if (WIFEXITED(status)) run.exit_status = WEXITSTATUS(status);
  if (std::fseek(errors.get(), 0, SEEK_SET) != 0) cannot_use("a temporary file");
  run.errors = read_to_end(errors.get(), "a temporary file");
  return run;
}

}  // namespace sepset
