#include "sepset/io/picture.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <sstream>
#include <system_error>

#include "sepset/io/dot.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace sepset {
namespace {

// A nameless file. Unlike a pipe, it cannot fill up and block either process.
class Scratch {
 public:
  explicit Scratch(std::string_view content = "") : file_(std::tmpfile(), std::fclose) {
    if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      fail("cannot write a temporary file: {}", std::generic_category().message(errno));
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string content() const {
    std::string bytes(std::max<off_t>(lseek(descriptor(), 0, SEEK_END), 0), '\0');
    if (pread(descriptor(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
      fail("cannot read a temporary file: {}", std::generic_category().message(errno));
    }
    return bytes;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

std::string run_dot(std::string option, std::string_view source) {
  const Scratch input(source);
  const Scratch output;
  const Scratch errors;
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors.descriptor(), STDERR_FILENO);
  std::string program = "dot";
  const std::array<char*, 3> arguments = {program.data(), option.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, "dot", &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    fail(
        "pictures need Graphviz, and its program `dot` cannot be run ({}); install the package "
        "graphviz, or write a .dot file",
        std::generic_category().message(error));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) {
    fail("Graphviz could not draw the graph; write a .dot or .graph file instead. `dot` said: {}",
         trim(errors.content().substr(0, 500)));
  }
  return output.content();
}

void require_drawable(const Graph& graph) {
  const std::size_t nodes = graph.size();
  const std::size_t edges = graph.edge_count();
  if (std::max(nodes, edges) > kMostDrawn) {
    fail(
        "the graph has {} and {}, and a picture takes at most {} of each; write a .dot file, and "
        "lay it out with Graphviz yourself",
        counted(nodes, "node"), counted(edges, "edge"), kMostDrawn);
  }
}

}  // namespace

std::string draw(const Diagram& diagram, const std::string& type) {
  require_drawable(diagram.graph);
  return run_dot("-T" + type, format_dot(diagram));
}

std::string draw_without_key(const Diagram& diagram, const Styling& styling) {
  require_drawable(diagram.graph);
  return run_dot("-Tsvg", format_dot_without_key(diagram, styling));
}

Diagram laid_out(Diagram diagram) {
  constexpr double kPointsPerInch = 72;
  require_drawable(diagram.graph);
  std::istringstream lines(run_dot("-Tplain", format_dot_without_key(diagram, style_of(diagram))));
  for (std::string line; std::getline(lines, line);) {
    constexpr std::string_view kStart = "node n";  // then the number, x and y
    if (!line.starts_with(kStart)) continue;
    std::istringstream fields(line.substr(kStart.size()));
    Node v = 0;
    double x = 0;
    double y = 0;
    fields >> v >> x >> y;
    diagram.node_attributes[v]["pos"] =
        fmt::format("{:.1f},{:.1f}", x * kPointsPerInch, -y * kPointsPerInch);
  }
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
