// Questions put to data: one test of independence, the tests that a graph implies, and a fit.
#pragma once

#include <variant>

#include "sepset/api/data_handle.hpp"
#include "sepset/api/graph_handle.hpp"
#include "sepset/api/result.hpp"
#include "sepset/stats/fit/categorical_fit.hpp"
#include "sepset/stats/fit/mixed_fit.hpp"
#include "sepset/stats/gaussian_fit.hpp"
#include "sepset/stats/graph_check.hpp"

namespace sepset::api {

/// Its notes say which of the question's columns were transformed.
struct DataResult : Result {
  std::string transformed;

  std::string notes() const override { return transformed; }
};

struct TestOptions {
  std::string x;
  std::string y;
  NameList given;
  std::optional<TestKind> test;  ///< By default, chosen by these columns.

  NameList columns() const;
  static const OptionTable<TestOptions>& table();
};

struct TestAnswer : DataResult {
  NamedTest test{};

  std::string text() const override;
  Json json() const override;
};

TestAnswer test(const DataHandle& data, const TestOptions& options, const Context& context = {});

struct TestGraphOptions : GraphCheckOptions {
  static const OptionTable<TestGraphOptions>& table();
};

struct TestGraphAnswer : DataResult {
  GraphCheck check{};

  std::string text() const override;
  Json json() const override;
  std::optional<bool> verdict() const override { return check.rejected == 0; }
};

TestGraphAnswer test_graph(const DataHandle& data, const GraphHandle& graph,
                           const TestGraphOptions& options = {}, const Context& context = {});

struct FitAnswer : DataResult {
  /// As the graph's columns are numbers, categories or both.
  std::variant<GaussianFit, CategoricalFit, MixedFit> fit;

  std::string text() const override;
  Json json() const override;
};

/// On the scale of the data, unless their options name a transform.
FitAnswer fit(const DataHandle& data, const GraphHandle& graph, const NoOptions& options = {},
              const Context& context = {});

}  // namespace sepset::api
