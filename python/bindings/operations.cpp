// The operations that return an answer or a graph. Each takes its handles and a dict of keywords.
#include "bindings/call.hpp"
#include "bindings/json.hpp"
#include "bindings/knowledge.hpp"
#include "sepset/api/adjustment.hpp"
#include "sepset/api/check.hpp"
#include "sepset/api/data_questions.hpp"
#include "sepset/api/effect.hpp"
#include "sepset/api/identification.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/output.hpp"
#include "sepset/api/parametrizing.hpp"
#include "sepset/api/separation.hpp"

namespace sepset::python {
namespace {

using api::DataHandle;
using api::GraphHandle;

struct CoreAnswer {
  std::unique_ptr<const api::Result> result;
};

template <class Result>
auto for_python(Result result) {
  if constexpr (std::is_same_v<Result, api::MembersCount>) {
    return to_str(result.digits);
  } else if constexpr (std::is_integral_v<Result>) {
    return result;
  } else if constexpr (std::is_base_of_v<api::GraphResult, Result>) {
    return result.graph;
  } else {
    return CoreAnswer{std::make_unique<Result>(std::move(result))};
  }
}

// quick(handles..., options) says whether the call is too short to need a thread of its own.
template <class Options, class... Handles, class Operation, class Quick>
void def_operation(nb::module_& module, const char* name, Operation operation, Quick quick) {
  module.def(name, [=, keywords = keywords_of<Options, api::SeedOption, api::ThreadsOption>()](
                       const Handles&... handles, const nb::dict& given) {
    const api::NamedValues values = keywords.values(given);
    const auto options = api::read_options<Options>(values);
    return for_python(
        run(quick(handles..., options), api::read_context(values),
            [&](const Context& context) { return operation(handles..., options, context); }));
  });
}

// Programs ask this in loops, where a dict of keywords would take longer than the search.
CoreAnswer ask_separated(const GraphHandle& graph, nb::handle x, nb::handle y, nb::handle given) {
  const api::SeparatedOptions options{
      .x = list_of_words(x), .y = list_of_words(y), .given = list_of_words(given)};
  return for_python(run(is_quick_to_search(graph), {}, [&](const Context& context) {
    return api::separated(graph, options, context);
  }));
}

void bind_effect(nb::module_& module) {
  module.def(
      "effect",
      [keywords = keywords_of<api::EffectOptions, api::SeedOption, api::ThreadsOption>()](
          const DataHandle& data, const GraphHandle& graph, const nb::dict& given,
          nb::handle knowledge) {
        const api::NamedValues values = keywords.values(given);
        auto options = api::read_options<api::EffectOptions>(values);
        options.learning.learner.knowledge = knowledge_from(knowledge);
        return for_python(run(false, api::read_context(values), [&](const Context& context) {
          return api::effect(data, graph, options, context);
        }));
      },
      nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}

void bind_answer(nb::module_& module) {
  nb::class_<CoreAnswer>(module, "Answer")
      .def("verdict", [](const CoreAnswer& self) { return self.result->verdict(); })
      .def("json", [](const CoreAnswer& self) { return to_python(self.result->json()); })
      .def("text", [](const CoreAnswer& self) {
        return to_message(self.result->notes() + self.result->text());
      });
  module.def(
      "save_answer",
      [keywords = keywords_of<api::DrawingOptions>()](
          const CoreAnswer& answer, const nb::bytes& path, std::optional<GraphHandle> layout_from,
          const nb::dict& given) {
        const api::GraphDestination destination{
            from_bytes(path),
            {},
            std::move(layout_from),
            api::read_options<api::DrawingOptions>(keywords.values(given))};
        run_to_end(false, {}, [&](const Context& context) {
          const api::AnswerWriter writer(destination, context);
          if (const auto* adjusted = dynamic_cast<const api::AdjustAnswer*>(answer.result.get()))
            return writer.save(*adjusted);
          writer.save(dynamic_cast<const api::CompareAnswer&>(*answer.result));
        });
      },
      nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace

void bind_operations(nb::module_& module) {
  using namespace api;
  bind_answer(module);
  const auto never = [](const auto&...) { return false; };
  const auto small = [](const GraphHandle& graph, const auto&) { return is_small(graph); };
  const auto both_small = [](const GraphHandle& g, const GraphHandle& h, const auto&) {
    return is_small(g) && is_small(h);
  };
  module.def("separated", ask_separated, nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg().none());
  def_operation<CheckOptions, GraphHandle>(module, "check", api::check, small);
  def_operation<SeparatorOptions, GraphHandle>(module, "separator", api::separator, small);
  def_operation<AdjustOptions, GraphHandle>(
      module, "adjust", api::adjust, [](const GraphHandle& graph, const AdjustOptions& options) {
        if (is_small(graph)) return options.limit.value_or(0) <= kMostKeptSets;
        return options.given && graph.is_read_causally() && is_quick_to_search(graph);
      });
  def_operation<EssentialOptions, GraphHandle>(module, "essential", api::essential, small);
  def_operation<ProjectOptions, GraphHandle>(module, "project", api::project, small);
  def_operation<MembersOptions, GraphHandle>(module, "count_members", api::count_members,
                                             is_quick_to_count);
  def_operation<NoOptions, GraphHandle>(module, "imset", api::imset, never);
  def_operation<EquivalentOptions, GraphHandle, GraphHandle>(module, "equivalent", api::equivalent,
                                                             both_small);
  def_operation<NoOptions, GraphHandle, GraphHandle>(module, "implies", api::implies, both_small);
  def_operation<CompareOptions, GraphHandle, GraphHandle>(module, "compare", api::compare,
                                                          both_small);
  def_operation<AidOptions, GraphHandle, GraphHandle>(module, "aid", api::aid, both_small);
  def_operation<IdentifyOptions, GraphHandle>(module, "identify", api::identify, never);
  def_operation<RandomOptions>(module, "random_graph", api::random_graph,
                               [](const RandomOptions& options) {
                                 constexpr Node kMostQuickNodes = 100;
                                 return options.nodes <= kMostQuickNodes;
                               });
  def_operation<TestOptions, DataHandle>(
      module, "test", api::test, [](const DataHandle& data, const TestOptions& options) {
        return data.tests_quickly(options.columns(), options.test);
      });
  def_operation<TestGraphOptions, DataHandle, GraphHandle>(module, "test_graph", api::test_graph,
                                                           never);
  def_operation<NoOptions, DataHandle, GraphHandle>(module, "fit", api::fit, never);
  bind_effect(module);
}

}  // namespace sepset::python
