// Runs the commands of the command line with Python as their host.
#include "cli/commands.hpp"

#include <nanobind/stl/map.h>

#include "bindings/bindings.hpp"
#include "bindings/relay.hpp"
#include "cli/program.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/learn/evidence/bootstrap.hpp"

namespace sepset::python {
namespace {

using Values = std::map<std::string, std::vector<nb::bytes>>;

class FunctionTest : public IndependenceTest {
 public:
  FunctionTest(nb::handle function, Names names, Relay& relay)
      : function_(function), names_(std::move(names)), relay_(relay) {}

  const Names& names() const { return names_; }

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override {
    std::ranges::fill(results, TestResult{});
    if (relay_.stopped()) return;
    relay_.ask([&] {
      const nb::tuple set(nb::cast(names_.of(to_set({given.begin(), given.end()}))));
      for (std::size_t i = 0; i < ys.size() && !relay_.stopped(); ++i) {
        const auto [a, b] = pair_of(x, ys[i]);
        const auto p = nb::cast<std::optional<double>>(function_(names_[a], names_[b], set));
        if (p) results[i] = {.log_p = std::log(*p), .testable = true};
      }
    });
  }

  nb::handle function_;
  Names names_;
  Relay& relay_;
};

// The latest report of any thread.
class Progress {
 public:
  void set(std::string_view stage, std::size_t done, std::size_t total) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    std::get<0>(latest_) = stage;
    std::get<1>(latest_) = done;
    std::get<2>(latest_) = total;
  }

  std::tuple<std::string, std::size_t, std::size_t> get() {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

 private:
  std::mutex mutex_;
  std::tuple<std::string, std::size_t, std::size_t> latest_;
};

KnowledgeSpec knowledge_from(nb::handle knowledge) {
  using Words = std::vector<std::string>;
  const auto pairs = [&](const char* name) {
    return nb::cast<KnowledgeSpec::Pairs>(knowledge.attr(name));
  };
  KnowledgeSpec spec{{}, pairs("forbidden"), pairs("required"), pairs("adjacent"), pairs("apart")};
  for (const nb::handle tier : knowledge.attr("tiers")) {
    spec.tiers.push_back({nb::cast<Words>(tier.attr("names")),
                          nb::cast<bool>(tier.attr("no_edges_within")),
                          nb::cast<bool>(tier.attr("causes_only_next"))});
  }
  return spec;
}

Support spread_replicates(nb::handle spread, Relay& relay, const std::string& job,
                          std::size_t count, const Context& context) {
  Support support;
  relay.ask([&] {
    const nb::object should_stop = nb::cpp_function([&] { return context.should_stop(); });
    for (const nb::handle graph : spread(to_bytes(job), count, should_stop))
      support.add(parse_graph_json(nb::cast<std::string>(graph)).graph);
  });
  return support;
}

cli::Command command_named(const std::string& name) {
  for (cli::Command& command : cli::all_commands()) {
    if (command.name == name) return std::move(command);
  }
  fail("unknown command '{}'", name);
}

cli::Invocation::Values values_for(const cli::Command& command, const Values& given) {
  cli::Invocation::Values values;
  for (const auto& [name, words] : given) {
    if (std::ranges::count(command.parameters, name, &cli::Parameter::name) == 0)
      throw nb::type_error(fmt::format("{} takes no {}", command.name, name).c_str());
    std::ranges::transform(words, std::back_inserter(values[name]), from_bytes);
  }
  for (const cli::Parameter& parameter : command.parameters) {
    if (parameter.arity == cli::Arity::required && !values.contains(parameter.name))
      fail("{} is required", parameter.name);
  }
  return values;
}

nb::tuple run_command(const std::string& name, const Values& given, nb::handle request) {
  const cli::Command command = command_named(name);
  cli::Invocation::Values values = values_for(command, given);
  Relay relay;
  Progress progress;
  std::string output;
  std::string words;
  cli::Host host;
  host.output = [&](std::string_view piece) { output += piece; };
  host.notes = host.words = [&](std::string_view piece) { words += piece; };
  host.context.interrupted = [&] { return relay.stopped(); };
  host.context.on_progress = std::bind_front(&Progress::set, &progress);
  host.context.on_warning = [&](const std::string& message) {
    relay.ask([&] { request.attr("warn")(to_str(message)); });
  };
  host.most_items =
      nb::cast<std::optional<std::size_t>>(request.attr("most_items")).value_or(host.most_items);
  if (const nb::object data = request.attr("data"); !data.is_none())
    host.data = nb::cast<const Source&>(data).load;
  std::optional<KnowledgeSpec> knowledge;
  if (const nb::object stated = request.attr("knowledge"); !stated.is_none())
    host.knowledge = &knowledge.emplace(knowledge_from(stated));
  std::optional<FunctionTest> test;
  const nb::object function = request.attr("test");
  if (!function.is_none()) {
    const Names names(nb::cast<std::vector<std::string>>(request.attr("names")));
    host.test = &test.emplace(function, names, relay);
    host.names = &test->names();
  }
  const nb::object spread = request.attr("spread");
  if (!spread.is_none()) {
    host.run_replicates = [&](const Dataset& data, const LearnOptions& options, std::size_t count,
                              const Context& context) {
      return spread_replicates(spread, relay, pack_job(data, options, context.seed), count,
                               context);
    };
  }
  relay.run([&] { command.run(cli::Invocation(std::move(values), {}, host)); },
            [&] { request.attr("progress")(*nb::cast(progress.get())); });
  return nb::make_tuple(to_bytes(output), to_str(words), relay.interrupted());
}

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("run", run_command);
  module.def("main", [](const std::vector<nb::bytes>& arguments) {
    std::vector<std::string> words;
    std::ranges::transform(arguments, std::back_inserter(words), from_bytes);
    return without_gil([&] { return cli::run(words); });
  });
}

}  // namespace sepset::python
