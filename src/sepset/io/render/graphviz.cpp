#include "sepset/io/render/graphviz.hpp"

#include "sepset/base/words.hpp"
#include "sepset/platform/process.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

std::string run_dot(const std::string& option, std::string_view source) {
  ProgramRun run = run_program({"dot", option}, source, throw_if_cancelled);
  if (!run.why_not_started.empty()) {
    fail(ErrorKind::environment,
         "pictures need Graphviz, and its program `dot` cannot be run ({}); install the package "
         "graphviz, or write a .dot file",
         run.why_not_started);
  }
  if (run.signal != 0) cannot_draw(fmt::format("was ended by signal {}", run.signal));
  if (run.exit_status == 0 && (source.empty() || !run.output.empty())) return std::move(run.output);
  cannot_draw(run.errors.empty() ? "failed without a message"
                                 : fmt::format("said: {:.500}", trim(run.errors)));
}

}  // namespace

std::string run_graphviz(const std::string& type, std::string_view source) {
  return run_dot("-T" + type, source);
}

void cannot_draw(std::string_view cause) {
  fail(ErrorKind::environment,
       "Graphviz could not draw the graph; write a .dot or .graph file instead. `dot` {}", cause);
}

void require_graphviz() { run_dot("-V", ""); }

}  // namespace sepset
