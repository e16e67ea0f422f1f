// Learning, with the parts that Python supplies: knowledge, a test, a score, or an executor.
#include "sepset/api/learning.hpp"

#include "bindings/call.hpp"
#include "bindings/json.hpp"
#include "bindings/knowledge.hpp"
#include "sepset/api/bootstrap_job.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/stats/scores/function_score.hpp"

namespace sepset::python {
namespace {

nb::object name_tuple(const Names& names, Nodes nodes) {
  return checked(PyList_AsTuple(to_list(names.of(to_set({nodes.begin(), nodes.end()}))).ptr()));
}

class FunctionTest : public IndependenceTest {
 public:
  FunctionTest(nb::handle function, Names names, LongCall& call)
      : function_(function), names_(std::move(names)), call_(call) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override {
    std::ranges::fill(results, TestResult{});
    if (call_.stopped()) return;
    call_.ask([&] {
      const nb::object set = name_tuple(names_, given);
      for (std::size_t i = 0; i < ys.size() && !call_.stopped(); ++i) {
        const auto [a, b] = pair_of(x, ys[i]);
        const auto p = nb::cast<std::optional<double>>(function_(names_[a], names_[b], set));
        if (p) results[i] = {.log_p = std::log(*p), .testable = true};
      }
    });
  }

  nb::handle function_;
  Names names_;
  LongCall& call_;
};

Support spread_replicates(nb::handle spread, LongCall& call, const std::string& job,
                          std::size_t count, const Context& context) {
  Support support;
  call.ask([&] {
    const nb::object should_stop = nb::cpp_function([&] { return context.should_stop(); });
    for (const nb::handle graph : spread(to_bytes(job), count, should_stop)) {
      support.add(parse_graph_json(from_str(graph)).graph);
      call.show_progress({"bootstrap replicates", support.replicates, count});
    }
  });
  return support;
}

// One call of any way to learn.
struct LearningCall {
  LearningCall(const api::NamedValues& values, nb::handle knowledge)
      : options(api::read_options<api::LearningOptions>(values)),
        settings(api::read_context(values)) {
    options.learner.knowledge = knowledge_from(knowledge);
  }

  // The JSON, the summary and the graph. `source` starts the arguments of `api::Learning`.
  template <class... Source>
  nb::object learn(const Source&... source) {
    api::LearningAnswer answer;
    call.run(settings, [&](const Context& context) {
      answer = api::Learning(source..., options, context).answer(context);
    });
    return to_tuple(to_python(answer.json), to_message(answer.summary), nb::cast(answer.graph));
  }

  api::LearningOptions options;
  Context settings;
  LongCall call;
};

void bind_replicates(nb::module_& module) {
  nb::class_<api::BootstrapJob>(module, "Job")
      .def("replicate", &api::BootstrapJob::replicate, nb::call_guard<nb::gil_scoped_release>());
  module.def("unpack_job", [](const nb::bytes& packed) {
    return api::BootstrapJob({packed.c_str(), packed.size()}, SEPSET_VERSION);
  });
}

}  // namespace

void bind_learning(nb::module_& module) {
  bind_replicates(module);
  const auto keywords = keywords_of<api::LearningOptions, api::SeedOption, api::ThreadsOption>();
  const auto maybe_none = nb::arg().none();
  module.def(
      "learn",
      [keywords](const api::DataHandle& data, nb::handle spread, const nb::dict& given,
                 nb::handle knowledge) {
        LearningCall learning(keywords.values(given), knowledge);
        if (!spread.is_none()) {
          learning.options.analysis.run_replicates =
              [&](const Dataset& rows, const LearnOptions& options, std::size_t count,
                  const Context& context) {
                return spread_replicates(
                    spread, learning.call,
                    api::BootstrapJob::pack(rows, options, context.seed, SEPSET_VERSION), count,
                    context);
              };
        }
        return learning.learn(data);
      },
      nb::arg(), maybe_none, nb::arg(), maybe_none);
  module.def(
      "learn_from_oracle",
      [keywords](const api::GraphHandle& oracle, const nb::dict& given, nb::handle knowledge) {
        return LearningCall(keywords.values(given), knowledge).learn(oracle);
      },
      nb::arg(), nb::arg(), maybe_none);
  module.def(
      "learn_from_test",
      [keywords](const nb::list& words, nb::handle function, const nb::dict& given,
                 nb::handle knowledge) {
        LearningCall learning(keywords.values(given), knowledge);
        const Names names(to_strings(words));
        return learning.learn(names, FunctionTest(function, names, learning.call));
      },
      nb::arg(), nb::arg(), nb::arg(), maybe_none);
  module.def(
      "learn_from_score",
      [keywords](const nb::list& words, nb::handle function, const nb::dict& given,
                 nb::handle knowledge) {
        LearningCall learning(keywords.values(given), knowledge);
        const Names names(to_strings(words));
        const FunctionScore score([&](Node child, Nodes parents) {
          return api::ask_for_score(learning.call, [&] {
            return nb::cast<double>(function(names[child], name_tuple(names, parents)));
          });
        });
        return learning.learn(names, score);
      },
      nb::arg(), nb::arg(), nb::arg(), maybe_none);
}

}  // namespace sepset::python
