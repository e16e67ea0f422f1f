#include "sepset/io/render/picture.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <sstream>
#include <system_error>

#include "sepset/io/render/dot.hpp"
#include "sepset/io/text/file.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace sepset {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void cannot_use(std::string_view what) {
  fail("cannot use {} for Graphviz: {}", what, std::generic_category().message(errno));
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

// With these as its standard input, output and error.
pid_t start_dot(std::string option, const std::array<std::FILE*, 3>& files) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  int error = 0;
  for (int i = 0; i < std::ssize(files) && error == 0; ++i) {
    error = posix_spawn_file_actions_adddup2(&streams, fileno(files[i]), i);
  }
  std::string program = "dot";
  const std::array<char*, 3> arguments = {program.data(), option.data(), nullptr};
  pid_t child = 0;
  if (error == 0) error = posix_spawnp(&child, "dot", &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error == ENOMEM) throw std::bad_alloc();
  if (error != 0) {
    fail(
        "pictures need Graphviz, and its program `dot` cannot be run ({}); install the package "
        "graphviz, or write a .dot file",
        std::generic_category().message(error));
  }
  return child;
}

[[noreturn]] void cannot_draw(std::string_view cause) {
  fail("Graphviz could not draw the graph; write a .dot or .graph file instead. `dot` {}", cause);
}

// The picture comes through a pipe, since `dot` does not notice when the end of a file is lost on a
// full disk.
std::string run_dot(const std::string& option, std::string_view source) {
  const Stream input = scratch_file(source);
  const Stream errors = scratch_file("");
  auto [reading, writing] = open_pipe();
  const pid_t child = start_dot(option, {input.get(), writing.get(), errors.get()});
  writing.reset();
  std::string output = read_stream(reading.get(), "the output of Graphviz");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status == 0 && (source.empty() || !output.empty())) return output;
  if (WIFSIGNALED(status)) cannot_draw(fmt::format("was ended by signal {}", WTERMSIG(status)));
  if (std::fseek(errors.get(), 0, SEEK_SET) != 0) cannot_use("a temporary file");
  const std::string said = read_stream(errors.get(), "the messages of Graphviz");
  cannot_draw(said.empty() ? "failed without a message" : fmt::format("said: {:.500}", trim(said)));
}

void require_drawable(const Graph& graph) {
  if (!is_drawable(graph)) {
    fail(
        "the graph has {} and {}, and a picture takes at most {} of each; write a .dot file, and "
        "lay it out with Graphviz yourself",
        counted(graph.size(), "node"), counted(graph.edge_count(), "edge"), kMostDrawn);
  }
}

}  // namespace

std::string draw(const Diagram& diagram, const std::string& type) {
  require_drawable(diagram.graph);
  return run_dot("-T" + type, format_dot(diagram));
}

std::string draw_without_key(const Diagram& diagram, const Styling& styling) {
  require_drawable(diagram.graph);
  const std::string file = run_dot("-Tsvg", format_dot_without_key(diagram, styling));
  const std::size_t start = file.find("<svg");
  if (start == std::string::npos) cannot_draw("gave no SVG");
  return file.substr(start);
}

Diagram laid_out(Diagram diagram) {
  constexpr double kPointsPerInch = 72;
  require_drawable(diagram.graph);
  std::istringstream lines(run_dot("-Tplain", format_dot_without_key(diagram, style_of(diagram))));
  Node placed = 0;
  for (std::string line; std::getline(lines, line);) {
    constexpr std::string_view kStart = "node n";  // then the number, x and y
    if (!line.starts_with(kStart)) continue;
    std::istringstream fields(line.substr(kStart.size()));
    Node v = 0;
    double x = 0;
    double y = 0;
    if (fields >> v >> x >> y) ++placed;
    diagram.node_attributes[v]["pos"] =
        fmt::format("{:.1f},{:.1f}", x * kPointsPerInch, -y * kPointsPerInch);
  }
  if (placed != diagram.graph.size()) cannot_draw("did not place every node");
  diagram.attributes["points"] = "";
  return diagram;
}

Diagram with_layout(Diagram diagram, const Diagram& layout) {
  for (Node v = 0; v < diagram.graph.size(); ++v) {
    if (const auto source = layout.graph.names().find(diagram.graph.names()[v])) {
      diagram.node_attributes[v]["pos"] = layout.node_attributes.at(*source).at("pos");
    } else if (diagram.node_attributes.contains(v)) {
      diagram.node_attributes[v].erase("pos");
    }
  }
  diagram.attributes.erase("bb");
  diagram.attributes["points"] = "";
  return diagram;
}

void require_graphviz() { run_dot("-V", ""); }

}  // namespace sepset
