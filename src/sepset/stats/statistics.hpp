// Chooses the test and the score for a data set, and owns what its tests and scores share.
#pragma once

#include <memory>
#include <optional>

#include "sepset/base/words.hpp"
#include "sepset/data/typing.hpp"
#include "sepset/stats/common/contingency.hpp"
#include "sepset/stats/common/correlations.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

enum class TestKind : std::uint8_t { g2, mi, x2, fisher_z, mixed };

inline constexpr Vocabulary<TestKind, 5> kTestKinds{"test",
                                                    {"g2", "mi", "x2", "fisher-z", "mixed"}};

/// Naming a test for categories makes every column categorical, and naming `fisher-z` takes every
/// column as numbers.
void adapt_typing(TestKind kind, TypingOptions& typing);

class Statistics {
 public:
  /// Without a named test: `g2` for categories, `fisher-z` for numbers and `mixed` for both. Throws
  /// if the named one does not suit the columns. The data must outlive this.
  Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context);

  TestKind test_kind() const { return kind_; }
  const IndependenceTest& test() const { return *test_; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const;
  /// The correlations for a Gaussian fit, if all columns are numbers and at least four rows in
  /// five have them all; or else null.
  std::shared_ptr<const Correlations> joint_correlations() const;
  bool has_both_types() const { return tabulator_ && !only_categories_; }

 private:
  const Dataset& data_;
  TestKind kind_;
  std::unique_ptr<Tabulator> tabulator_;
  bool only_categories_ = true;
  std::shared_ptr<const Correlations> correlations_;
  std::unique_ptr<IndependenceTest> test_;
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
