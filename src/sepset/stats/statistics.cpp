#include "sepset/stats/statistics.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/stats/chi_squared.hpp"
#include "sepset/stats/dirichlet_score.hpp"
#include "sepset/stats/fisher_z.hpp"
#include "sepset/stats/gaussian_score.hpp"

namespace sepset {
namespace {

TestKind choose_test(const Dataset& data, std::optional<TestKind> named) {
  NodeSet categories;
  NodeSet numbers;
  for (Node v = 0; v < data.size(); ++v)
    (data.is_categorical(v) ? categories : numbers).push_back(v);
  const TestKind kind = named.value_or(numbers.empty() ? TestKind::g2 : TestKind::fisher_z);
  const bool needs_numbers = kind == TestKind::fisher_z;
  if (const NodeSet& unfit = needs_numbers ? categories : numbers; !unfit.empty()) {
    fail("the test {} needs {}, and these variables are not: {}; name a test that suits them",
         kTestKinds(kind), needs_numbers ? "numbers" : "categories", listing(data.names.of(unfit)));
  }
  return kind;
}

}  // namespace

Statistics::Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context)
    : data_(data), kind_(choose_test(data, kind)) {
  if (kind_ == TestKind::fisher_z) {
    correlations_ = std::make_unique<Correlations>(sepset::correlations(data, context));
    test_ = std::make_unique<FisherZTest>(data, *correlations_);
    return;
  }
  using Variant = ChiSquaredTest::Variant;
  tabulator_ = std::make_unique<Tabulator>(data);
  test_ = std::make_unique<ChiSquaredTest>(
      *tabulator_,
      kind_ == TestKind::g2 ? Variant::g2 : (kind_ == TestKind::mi ? Variant::mi : Variant::x2));
}

std::unique_ptr<LocalScore> Statistics::score(double penalty, const Context& context) const {
  if (correlations_) return std::make_unique<GaussianScore>(*correlations_, penalty);
  return std::make_unique<DirichletScore>(data_, *tabulator_, penalty, context);
}

void adapt_typing(TestKind kind, TypingOptions& typing) {
  if (kind == TestKind::fisher_z) typing.transform = typing.transform.value_or(Transform::none);
  typing.all = kind == TestKind::fisher_z ? ColumnType::numeric : ColumnType::categorical;
}

NamedTest test_independence(const Dataset& data, const std::string& x, const std::string& y,
                            const std::vector<std::string>& given, std::optional<TestKind> kind) {
  const NodeSet xs{data.names.at(x, "column")};
  const NodeSet ys{data.names.at(y, "column")};
  const NodeSet zs = data.names.at(given, "column");
  require_disjoint(data.names, xs, ys, zs);
  const Dataset part = select_variables(data, unite(unite(xs, ys), zs));
  const Statistics statistics(part, kind, Context::serial());
  return {statistics.test_kind(), x, y, data.names.of(zs),
          statistics.test().test(part.names.at(x), part.names.at(y), part.names.at(given))};
}

}  // namespace sepset
