// Learning, with the parts that R supplies: knowledge, a test, a score, or a cluster. The inputs of
// each way to learn are its source, a function of R or NULL, and the knowledge or NULL.
#include "sepset/api/learning.hpp"

#include "glue/knowledge.hpp"
#include "glue/operation.hpp"
#include "sepset/api/bootstrap_job.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/stats/scores/function_score.hpp"

namespace sepset::r {
namespace {

sexp sorted_names(const Names& names, Nodes nodes) {
  return to_r(names.of(to_set({nodes.begin(), nodes.end()})));
}

struct LearningCall {
  LearningCall(SEXP inputs, const api::NamedValues& values)
      : source(VECTOR_ELT(inputs, 0)),
        function(VECTOR_ELT(inputs, 1)),
        options(api::read_options<api::LearningOptions>(values)),
        settings(api::read_context(values)) {
    options.learner.knowledge = knowledge_from(VECTOR_ELT(inputs, 2));
  }

  // `from` starts the arguments of `api::Learning`.
  template <class... Source>
  sexp learn(const Source&... from) {
    api::LearningAnswer answer;
    call.run(settings, [&](const Context& context) {
      answer = api::Learning(from..., options, context).answer(context);
    });
    return named_list({{"graph", to_r(answer.graph)},
                       {"summary", to_r(respelled(answer.summary))},
                       {"entries", to_r(answer.json)},
                       {"json", to_r(json_line(answer.json))}});
  }

  SEXP source;
  SEXP function;
  api::LearningOptions options;
  Context settings;
  LongCall call;
};

class FunctionTest : public IndependenceTest {
 public:
  FunctionTest(Names names, LearningCall& learning)
      : names_(std::move(names)), function_(learning.function), call_(learning.call) {}

 private:
  void run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const override {
    std::ranges::fill(results, TestResult{});
    if (call_.stopped()) return;
    call_.ask([&] {
      const sexp set = sorted_names(names_, given);
      for (std::size_t i = 0; i < ys.size(); ++i) {
        const auto [a, b] = pair_of(x, ys[i]);
        const double p = Rf_asReal(call_r(function_, {to_r(names_[a]), to_r(names_[b]), set}));
        if (!std::isnan(p)) results[i] = {.log_p = std::log(p), .testable = true};
      }
    });
  }

  Names names_;
  SEXP function_;
  LongCall& call_;
};

// R's function(job, done, count) gives the graphs of the next few replicates.
Support spread_replicates(LearningCall& learning, const std::string& job, std::size_t count,
                          const Context& context) {
  Support support;
  while (support.replicates < count && !context.should_stop()) {
    learning.call.ask([&] {
      const sexp bytes = new_vector(RAWSXP, support.replicates == 0 ? job.size() : 0);
      std::copy_n(job.begin(), Rf_xlength(bytes), RAW(bytes));
      const sexp graphs = call_r(
          learning.function, {bytes, to_r(api::Json(support.replicates)), to_r(api::Json(count))});
      for (const std::string& graph : texts_of(graphs)) support.add(parse_graph_json(graph).graph);
    });
    context.progress("bootstrap replicates", support.replicates, count);
  }
  return support;
}

sexp learn_from_data(SEXP inputs, const api::NamedValues& values) {
  LearningCall learning(inputs, values);
  if (!Rf_isNull(learning.function)) {
    learning.options.analysis.run_replicates = [&](const Dataset& rows, const LearnOptions& options,
                                                   std::size_t count, const Context& context) {
      const std::string job = api::BootstrapJob::pack(rows, options, context.seed, SEPSET_VERSION);
      return spread_replicates(learning, job, count, context);
    };
  }
  return learning.learn(data_handle(learning.source, values));
}

sexp learn_from_oracle(SEXP inputs, const api::NamedValues& values) {
  LearningCall learning(inputs, values);
  return learning.learn(input<GraphHandle>(learning.source));
}

sexp learn_from_test(SEXP inputs, const api::NamedValues& values) {
  LearningCall learning(inputs, values);
  const Names names(argument_words("names", learning.source));
  return learning.learn(names, FunctionTest(names, learning));
}

sexp learn_from_score(SEXP inputs, const api::NamedValues& values) {
  LearningCall learning(inputs, values);
  const Names names(argument_words("names", learning.source));
  const FunctionScore score([&](Node child, Nodes parents) {
    return api::ask_for_score(learning.call, [&] {
      return Rf_asReal(
          call_r(learning.function, {to_r(names[child]), sorted_names(names, parents)}));
    });
  });
  return learning.learn(names, score);
}

sexp compute_replicate(const sexp& job, const sexp& index) {
  const std::string_view packed(reinterpret_cast<const char*>(safe[RAW](job)), Rf_xlength(job));
  return to_r(run(false, {}, [packed, i = Rf_asInteger(index)](const Context&) {
    return api::BootstrapJob(packed, SEPSET_VERSION).replicate(i);
  }));
}

}  // namespace

void define_learning() {
  const std::vector<api::Option> options = options_for<api::LearningOptions>();
  define("learn", options_for<api::LearningOptions, DataHandle>(), learn_from_data);
  define("learn_from_oracle", options, learn_from_oracle);
  define("learn_from_test", options, learn_from_test);
  define("learn_from_score", options, learn_from_score);
  def_function<sexp, sexp>("replicate", &compute_replicate);
}

}  // namespace sepset::r
