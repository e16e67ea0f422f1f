// Usage: api_calls GRAPH SMALL_GRAPH DATA
// Prints, for each Python function, the processor seconds of the C++ call that does its work.
// bench/calls.py writes the files, and makes the same calls from Python.
//
// Usage: api_calls DATA
// Prints those of learning from the table once it is in memory, for bench/r.py.
#include <ctime>
#include <iostream>

#include "sepset/api/adjustment.hpp"
#include "sepset/api/check.hpp"
#include "sepset/api/comparison.hpp"
#include "sepset/api/data_questions.hpp"
#include "sepset/api/effect.hpp"
#include "sepset/api/identification.hpp"
#include "sepset/api/independences.hpp"
#include "sepset/api/learning.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/parametrizing.hpp"
#include "sepset/api/separation.hpp"
#include "sepset/api/simulation.hpp"
#include "sepset/stats/scores/function_score.hpp"

namespace {

using namespace sepset;

double seconds_of(int calls, const std::function<void()>& call) {
  const std::clock_t start = std::clock();
  for (int i = 0; i < calls; ++i) call();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// The least of several batches, as `seconds_per_call` in functions.py takes it.
void report(const char* name, const std::function<void()>& call) {
  constexpr double kBatchSeconds = 0.02;
  constexpr int kBatches = 7;
  call();
  int calls = 1;
  while (seconds_of(calls, call) < kBatchSeconds) calls *= 2;
  double least = seconds_of(calls, call);
  for (int batch = 1; batch < kBatches; ++batch) least = std::min(least, seconds_of(calls, call));
  std::cout << name << ' ' << least / calls << '\n';
}

template <class Item>
void visit_all(const api::List<Item>& list) {
  list.for_each([](const Item&) {}, {});
}

class AlwaysIndependent : public IndependenceTest {
  void run(Node, Nodes, Nodes, std::span<TestResult> results) const override {
    std::ranges::fill(results, TestResult{.testable = true});
  }
};

void report_graphs(const api::GraphHandle& graph, const api::GraphHandle& small) {
  const auto name = [&](Node v) { return graph.names()[v]; };
  const api::NameList half = graph.names().of(all_nodes(graph.names().size() / 2));
  const std::string text = api::GraphResult(graph).text();
  report("Graph", [&] { api::GraphHandle::read(text); });
  report("Graph.parents", [&] { graph.parents({name(1)}); });
  report("Graph.ancestors", [&] { graph.ancestors({name(1)}); });
  report("Graph.subgraph", [&] { graph.subgraph(half); });
  report("Graph.with_edges", [&] { graph.with_edges({{name(0), "->", "new"}}); });
  report("check", [&] { api::check(graph); });
  report("separated", [&] { api::separated(graph, {{name(0)}, {name(1)}, {name(2)}}); });
  report("separator", [&] { api::separator(graph, {name(0), name(1), {}, {}}); });
  report("essential", [&] { api::essential(graph); });
  report("project", [&] { api::project(graph, {GraphClass::admg, {name(0)}, {}}); });
  report("equivalent", [&] { api::equivalent(graph, graph); });
  report("implies", [&] { api::implies(graph, graph); });
  report("compare", [&] { api::compare(graph, graph, {}, Context::serial()); });
  report("aid", [&] { api::aid(graph, graph, {AidKind::ancestor}, Context::serial()); });
  report("count_members", [&] { api::count_members(graph); });
  report("members", [&] { visit_all(api::members(graph, {{}, 100})); });
  report("independences", [&] { visit_all(api::independences(graph)); });
  report("heads", [&] { visit_all(api::heads(graph)); });
  report("sets", [&] { visit_all(api::sets(graph)); });
  report("imset", [&] { api::imset(small); });
  const Edge first = graph.graph().edges()[0];
  const api::NameList x = {name(first.from)};
  const api::NameList y = {name(first.to)};
  report("adjust", [&] { api::adjust(graph, {.x = x, .y = y, .kind = api::AdjustKind::optimal}); });
  report("adjustment_sets",
         [&] { visit_all(api::adjustment_sets(graph, {.x = x, .y = y, .limit = 100})); });
  report("identify", [&] { api::identify(graph, {x, y}); });
  report("random_graph", [&] { api::random_graph({GraphClass::dag, graph.names().size(), 2}); });
  report("simulate", [&] { api::Simulation(graph, {10'000, {}, {}}).sample(); });
}

void report_data(const api::GraphHandle& graph, const api::GraphHandle& small,
                 const std::string& path) {
  const Names& names = graph.names();
  const Context serial = Context::serial();
  const api::DataHandle data = api::DataHandle::file(path).loaded(serial);
  report("Data", [&] { api::DataHandle::file(path).loaded(serial); });
  report("test", [&] { api::test(data, {names[0], names[1], {names[2]}, {}}); });
  report("test_graph", [&] { api::test_graph(data, graph, {}, serial); });
  report("fit", [&] { api::fit(data, graph, {}, serial); });
  const Edge first = graph.graph().edges()[0];
  api::EffectOptions asked;
  asked.question.exposure = names[first.from];
  asked.question.outcome = names[first.to];
  report("effect", [&] { api::effect(data, graph, asked, serial); });
  report("learn", [&] { api::learn(data, {}, serial); });
  report("learn_from_oracle", [&] { api::learn(small, {}, serial); });
  report("learn_from_test",
         [&] { api::Learning(small.names(), AlwaysIndependent(), {}).run(serial); });
  report("learn_from_score", [&] {
    const FunctionScore score([](Node, Nodes parents) { return -1.0 * std::ssize(parents); });
    api::Learning(small.names(), score, {}).run(serial);
  });
}

// In batches, as `seconds_per_call` in r.R takes it. The copies of the table are not timed.
void report_learning(const std::string& path) {
  constexpr double kBatchSeconds = 0.2;
  constexpr int kBatches = 5;
  const Table table = parse_delimited(Text(read_file(path), ""));
  double least = INFINITY;
  for (int batch = 0; batch < kBatches; ++batch) {
    double seconds = 0;
    int calls = 0;
    for (; seconds < kBatchSeconds; ++calls) {
      Table copy = table;
      const auto data = api::DataHandle::table([&](const auto&...) { return std::move(copy); });
      seconds += seconds_of(1, [&] { api::learn(data, {}, Context::serial()); });
    }
    least = std::min(least, seconds / calls);
  }
  std::cout << least << '\n';
}

}  // namespace

int main(int count, char** words) try {
  if (count == 2) {
    report_learning(words[1]);
    return 0;
  }
  if (count != 4) fail("usage: api_calls [GRAPH SMALL_GRAPH] DATA");
  const auto graph = api::GraphHandle::read(words[1]);
  const auto small = api::GraphHandle::read(words[2]);
  report_graphs(graph, small);
  report_data(graph, small, words[3]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
