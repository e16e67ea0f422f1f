#include "cli/program.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/data_files.hpp"
#include "cli/signals.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/kernels/kernels.hpp"
#include "sepset/platform/terminal.hpp"

namespace sepset::cli {
namespace {

std::string version() {
  return "sepset " SEPSET_VERSION " (vector instructions: " + std::string(kernels::active()->name) +
         ")";
}

CLI::Option* declare(CLI::App& app, const api::Option& parameter) {
  if (parameter.arity == Arity::flag)
    return app.add_flag(parameter.name)->description(parameter.help);
  const std::string name = parameter.name == "--output" ? "-o,--output" : parameter.name;
  CLI::Option* option = app.add_option(name)->description(parameter.help);
  option->type_name(parameter.value_name)->required(parameter.arity == Arity::required);
  if (parameter.takes_list()) option->expected(0, -1)->take_all()->allow_extra_args();
  return option;
}

int parse_and_run(const std::vector<std::string>& words) {
  CLI::App app("Learn and reason about chain graphs, DAGs and ancestral graphs.", "sepset");
  app.set_version_flag("--version", version);
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // a word that starts with `/` is a path there too
  app.footer(
      "`sepset COMMAND --help` explains a command. Exit status: 0 done or yes, 1 no, 2 error.");
  const std::vector<Command> commands = all_commands();
  const Command* chosen = nullptr;
  std::map<std::string, const CLI::Option*> options;
  std::vector<std::string> positionals;
  for (const Command& command : commands) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary)->footer(command.details);
    if (words.empty() || words[0] != command.name) continue;
    chosen = &command;
    for (const api::Option& parameter : command.parameters()) {
      options[parameter.name] = declare(*parser, parameter);
      if (!parameter.name.starts_with('-')) positionals.push_back(parameter.name);
    }
    parser->allow_extras(options.contains("DATA"));
  }
  if (chosen == nullptr && !words.empty() && !words[0].starts_with('-')) {
    fail("unknown command '{}'; `sepset --help` lists the commands", words[0]);
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_file("-", text.str());
    return kYes;
  } catch (const CLI::ParseError& error) {
    fail("{}; see `sepset {}--help`", error.what(), chosen == nullptr ? "" : chosen->name + " ");
  }
  if (chosen == nullptr) fail("the command must come first; see `sepset --help`");
  api::NamedValues values;
  for (const auto& [name, option] : options) {
    if (option->count() == 0) continue;
    values[name] = option->results();
    // A list option without values, such as a bare --given, leaves one empty one.
    if (option->get_expected_min() == 0 && values[name] == std::vector<std::string>{""}) {
      values[name].clear();
    }
  }
  if (options.contains("DATA")) {
    std::vector<std::string> extras = app.remaining(true);
    std::erase(extras, "--");
    if (!gather_data_files(values, positionals, extras)) {
      fail("{}; see `sepset {} --help`", CLI::ExtrasError(extras).what(), chosen->name);
    }
  }
  return chosen->run(Invocation(std::move(values), words));
}

}  // namespace

int run(const std::vector<std::string>& words) {
  prepare_for_failures();
  prepare_terminal();
  try {
    return parse_and_run(words);
  } catch (...) {
    report_error(std::current_exception());
    return kError;
  }
}

}  // namespace sepset::cli
