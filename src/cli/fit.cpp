#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_input.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/file.hpp"
#include "sepset/io/fit_report.hpp"

namespace sepset::cli {
namespace {

int run_fit(const Invocation& call) {
  if (call["DATA"] == "-" && call["GRAPH"] == "-") {
    fail("DATA and GRAPH cannot both be standard input; put one in a file");
  }
  const Model model = GraphInput(call).observed_model();
  const LoadedData loaded = load_data(call, data_options(call));
  const GaussianFit result =
      naming_file(call["DATA"], [&] { return fit(loaded.dataset, model, call.context()); });
  call.answer(describe(result), fit_json(result));
  return kYes;
}

}  // namespace

Command fit_command() {
  return {"fit", "Fit a graph to numeric data by Gaussian maximum likelihood",
          data_parameters() + graph_parameter() + question_parameters() + seed_parameter() +
              threads_parameter(),
          run_fit,
          "A small p is evidence against the graph. P-values flatter a graph that was learned\n"
          "from the same rows, and so do standard errors: judge it on other rows."};
}

}  // namespace sepset::cli
