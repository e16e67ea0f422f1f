#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_input.hpp"
#include "cli/graph_io.hpp"
#include "sepset/io/results/fit_report.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

int run_fit(const Invocation& call) {
  const Model model = GraphInput(call).observed_model();
  DataOptions options = data_options(call);
  options.typing.selection.needed = model.graph.names().all();
  options.typing.transform = options.typing.transform.value_or(Transform::none);
  const LoadedData loaded = load_data(call, options);
  call.tell(describe_transform(loaded.summary));
  GaussianFit result =
      naming_file(call["DATA"], [&] { return fit(loaded.dataset, model, call.context()); });
  for (const LeftOut& column : loaded.summary.left_out)
    result.ignored_columns.push_back(column.name);
  std::ranges::sort(result.ignored_columns);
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
