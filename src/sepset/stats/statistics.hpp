// The statistical model and the test of a data set, chosen by its columns or by name.
#pragma once

#include <memory>
#include <optional>

#include "sepset/data/typing.hpp"
#include "sepset/stats/models/statistical_model.hpp"

namespace sepset {

/// Naming a test for categories makes every column categorical, and naming `fisher-z` takes every
/// column as numbers.
void adapt_typing(TestKind kind, TypingOptions& typing);

class RegimeModel;

class Statistics {
 public:
  /// Without names, the columns choose the model, and the model its test. A named test implies the
  /// model that it belongs to. Throws if either does not suit the columns. The data must outlive
  /// this.
  Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context,
             const std::string& model = {});

  /// Prepares no model that the test can do without. Only `test` and `test_kind` may then be
  /// called.
  struct TestOnly {};
  Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context,
             TestOnly tag);

  const std::string& model_name() const { return model_name_; }
  const StatisticalModel& model() const { return *model_; }
  StatisticalModel& model() { return *model_; }

  /// The model, if the rows have regimes, and else null.
  const RegimeModel* regimes() const { return regimes_; }

  TestKind test_kind() const { return named_test_ ? named_kind_ : model_->test_kind(); }
  const IndependenceTest& test() const { return named_test_ ? *named_test_ : model_->test(); }

 private:
  void make_model(const std::string& name, bool scores, const Context& context);

  std::optional<Dataset> coded_;  // the data, if their numbers are codes
  SharedStatistics shared_;
  std::string model_name_;
  std::unique_ptr<StatisticalModel> model_;
  const RegimeModel* regimes_ = nullptr;
  TestKind named_kind_ = TestKind::own;
  std::unique_ptr<IndependenceTest> named_test_;  // null for the model's own
};

struct NamedTest {
  TestKind kind;
  std::string x;
  std::string y;
  std::vector<std::string> given;
  TestResult result;
};

/// One test, by the names of columns. Only those columns decide the default kind.
NamedTest test_independence(const Dataset& data, const std::string& x, const std::string& y,
                            const std::vector<std::string>& given,
                            std::optional<TestKind> kind = {});

}  // namespace sepset
