#include "sepset/platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "sepset/base/error.hpp"
#include "sepset/platform/files.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#else
extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it
#endif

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
#ifdef __APPLE__
  if (pipe(ends.data()) != 0) cannot_use("a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
  if (pipe2(ends.data(), O_CLOEXEC) != 0) cannot_use("a pipe");
#endif
  Stream reading(fdopen(ends[0], "rb"), std::fclose);
  Stream writing(fdopen(ends[1], "wb"), std::fclose);
  if (!reading || !writing) cannot_use("a pipe");
  return {std::move(reading), std::move(writing)};
}

std::string read_to_end(std::FILE* file, std::string_view what,
                        const std::function<void()>& while_waiting) {
  constexpr int kPollMilliseconds = 100;
  std::string bytes;
  std::array<char, 1 << 14> piece{};
  pollfd source{fileno(file), POLLIN, 0};
  while (true) {
    while_waiting();
    const int ready = poll(&source, 1, kPollMilliseconds);
    if (ready == 0) continue;
    const ssize_t count = ready < 0 ? -1 : read(source.fd, piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0 && errno != EINTR) cannot_use(what);
    if (count > 0) bytes.append(piece.data(), count);
  }
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

// With these as its standard input, output and error. Returns 0, or the number of the error.
int spawn(pid_t& child, std::vector<std::string>& command, const std::array<std::FILE*, 3>& files) {
  std::vector<char*> words(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
#ifdef __APPLE__
  char** const environ = *_NSGetEnviron();  // a library has no other way to it
#endif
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

std::int64_t process_id() { return getpid(); }

std::vector<std::string> program_arguments(int argc, char** argv) {
  return {argv + 1, argv + argc};
}

// The output comes through a pipe, since a program may not notice when the end of a file is lost on
// a full disk.
ProgramRun run_program(std::vector<std::string> command, std::string_view input,
                       const std::function<void()>& while_waiting) {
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
  try {
    run.output = read_to_end(reading.get(), "a pipe", while_waiting);
  } catch (...) {
    kill(child, SIGKILL);
    wait_for(child);
    throw;
  }
  const int status = wait_for(child);
  if (WIFSIGNALED(status)) run.signal = WTERMSIG(status);
  if (WIFEXITED(status)) run.exit_status = WEXITSTATUS(status);
  if (lseek(fileno(errors.get()), 0, SEEK_SET) != 0) cannot_use("a temporary file");
  run.errors = read_to_end(errors.get(), "a temporary file", while_waiting);
  return run;
}

}  // namespace sepset
