#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "cli/test_option.hpp"
#include "sepset/io/file.hpp"
#include "sepset/io/test_result.hpp"

namespace sepset::cli {
namespace {

int run_test(const Invocation& call) {
  const std::optional<TestKind> kind = test_option(call);
  DataOptions options = data_options_for(call, kind);
  std::vector<std::string>& needed = options.typing.selection.needed;
  needed = call.list("--given");
  needed.insert(needed.end(), {call["X"], call["Y"]});
  const LoadedData loaded = load_data(call, options);
  tell(describe_transform(loaded.summary));
  const NamedTest test = naming_file(call["DATA"], [&] {
    return test_independence(loaded.dataset, call["X"], call["Y"], call.list("--given"), kind);
  });
  call.answer(describe(test), test_json(test));
  return kYes;
}

}  // namespace

Command test_command() {
  const Parameters own = {{"X", Arity::required, "A column"},
                          {"Y", Arity::required, "Another column"},
                          {"--given", Arity::list, "The columns to condition on", "COLUMN"}};
  return {"test", "Test whether two columns are independent given others",
          data_parameters() + own + test_parameter() + json_parameter() +
              output_parameter("Write the answer to a file") + threads_parameter(),
          run_test};
}

}  // namespace sepset::cli
