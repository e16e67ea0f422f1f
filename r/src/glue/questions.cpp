// The operations that return an answer, a graph or a number.
#include "glue/knowledge.hpp"
#include "glue/operation.hpp"
#include "sepset/api/adjustment.hpp"
#include "sepset/api/check.hpp"
#include "sepset/api/data_questions.hpp"
#include "sepset/api/effect.hpp"
#include "sepset/api/identification.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/parametrizing.hpp"
#include "sepset/api/separation.hpp"
#include "sepset/io/render/differences.hpp"

namespace sepset::r {
namespace {

// For an answer that has a picture. It is saved if it has a destination, which follows the graphs.
// "NAME_picture" gives the graph that the picture shows, for `plot`.
template <class Options, class... Graphs, class Operation, class Picture>
void def_drawn(const std::string& name, Operation operation, Picture picture) {
  def_operation<Options, Graphs..., api::GraphDestination>(
      name.c_str(), [operation](const Graphs&... graphs, const api::GraphDestination& to,
                                const Options& options, const Context& context) {
        const api::AnswerWriter writer(to, context);
        auto answer = operation(graphs..., options, context);
        if (to.path != "-") writer.save(answer);
        return answer;
      });
  def_operation<Options, Graphs..., api::GraphDestination>(
      (name + "_picture").c_str(),
      [=](const Graphs&... graphs, const api::GraphDestination&, const Options& options,
          const Context& context) { return picture(operation(graphs..., options, context)); });
}

// The inputs are the data, the graph, and the knowledge or NULL.
sexp estimate_effect(SEXP inputs, const api::NamedValues& values) {
  auto options = api::read_options<api::EffectOptions>(values);
  options.learning.learner.knowledge = knowledge_from(VECTOR_ELT(inputs, 2));
  const DataHandle data = data_handle(VECTOR_ELT(inputs, 0), values);
  const auto graph = input<GraphHandle>(VECTOR_ELT(inputs, 1));
  return output(run(false, api::read_context(values), [&](const Context& context) {
    return api::effect(data, graph, options, context);
  }));
}

}  // namespace

void define_questions() {
  using namespace api;
  using Graph = GraphHandle;
  using Data = DataHandle;
  const auto small = [](const Graph& graph, const auto&) { return is_small(graph); };
  const auto both_small = [](const Graph& g, const Graph& h, const auto&) {
    return is_small(g) && is_small(h);
  };
  def_operation<SeparatedOptions, Graph>(
      "separated", api::separated,
      [](const Graph& graph, const auto&) { return is_quick_to_search(graph); });
  def_operation<CheckOptions, Graph>("check", api::check, small);
  def_operation<SeparatorOptions, Graph>("separator", api::separator, small);
  def_operation<EssentialOptions, Graph>("essential", api::essential, small);
  def_operation<ProjectOptions, Graph>("project", api::project, small);
  def_operation<MembersOptions, Graph>(
      "count_members", [](const auto&... all) { return api::count_members(all...).digits; },
      is_quick_to_count);
  def_operation<NoOptions, Graph>("imset", api::imset);
  def_operation<EquivalentOptions, Graph, Graph>("equivalent", api::equivalent, both_small);
  def_operation<NoOptions, Graph, Graph>("implies", api::implies, both_small);
  def_drawn<CompareOptions, Graph, Graph>("compare", api::compare, [](const CompareAnswer& answer) {
    return Graph(difference(answer.truth, answer.learned));
  });
  def_operation<AidOptions, Graph, Graph>(
      "aid", [](const auto&... all) { return Json(api::aid(all...)); }, both_small);
  def_drawn<AdjustOptions, Graph>("adjust", api::adjust, std::mem_fn(&AdjustAnswer::marked_graph));
  def_operation<IdentifyOptions, Graph>("identify", api::identify);
  def_operation<RandomOptions>("random_graph", api::random_graph);
  def_operation<TestOptions, Data>("test", api::test,
                                   [](const Data& data, const TestOptions& asked) {
                                     return data.tests_quickly(asked.columns(), asked.test);
                                   });
  def_operation<TestGraphOptions, Data, Graph>("test_graph", api::test_graph);
  def_operation<NoOptions, Data, Graph>("fit", api::fit);
  define("effect", options_for<EffectOptions, Data, Graph>(), estimate_effect);
}

}  // namespace sepset::r
