#include "sepset/stats/statistics.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/stats/scores/dirichlet_score.hpp"
#include "sepset/stats/scores/embedded_score.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "sepset/stats/tests/chi_squared.hpp"
#include "sepset/stats/tests/fisher_z.hpp"
#include "sepset/stats/tests/mixed.hpp"

namespace sepset {
namespace {

TestKind choose_test(const Dataset& data, std::optional<TestKind> named) {
  NodeSet categories;
  NodeSet numbers;
  for (Node v = 0; v < data.size(); ++v)
    (data.is_categorical(v) ? categories : numbers).push_back(v);
  const TestKind kind = named.value_or(
      numbers.empty() ? TestKind::g2 : (categories.empty() ? TestKind::fisher_z : TestKind::mixed));
  if (kind == TestKind::mixed) return data.columns.empty() ? TestKind::fisher_z : kind;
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
  bool any_category = false;
  for (Node v = 0; v < data.size(); ++v) {
    any_category = any_category || data.is_categorical(v);
    only_categories_ = only_categories_ && data.is_categorical(v);
  }
  if (!any_category) correlations_ = std::make_shared<Correlations>(correlations(data, context));
  if (kind_ != TestKind::fisher_z) tabulator_ = std::make_unique<Tabulator>(data, context);
  using Variant = ChiSquaredTest::Variant;
  if (kind_ == TestKind::fisher_z) {
    test_ = std::make_unique<FisherZTest>(data, *correlations_);
  } else if (kind_ == TestKind::mixed) {
    test_ = std::make_unique<MixedTest>(data, *tabulator_);
  } else {
    test_ = std::make_unique<ChiSquaredTest>(
        *tabulator_,
        kind_ == TestKind::g2 ? Variant::g2 : (kind_ == TestKind::mi ? Variant::mi : Variant::x2));
  }
}

std::unique_ptr<LocalScore> Statistics::score(double penalty, const Context& context) const {
  if (only_categories_ && tabulator_)
    return std::make_unique<DirichletScore>(data_, *tabulator_, penalty, context);
  if (correlations_ && all_complete(data_, data_.file_order))
    return std::make_unique<GaussianScore>(*correlations_, penalty);
  return std::make_unique<EmbeddedScore>(data_, penalty, context);
}

std::shared_ptr<const Correlations> Statistics::joint_correlations() const {
  const NodeSet nodes = all_nodes(data_.size());
  if (!correlations_ || all_complete(data_, nodes)) return correlations_;
  if (5 * shared_rows(data_, nodes).size() < 4 * data_.rows) return nullptr;
  return std::make_shared<Correlations>(correlations_on_shared_rows(data_, nodes));
}

void adapt_typing(TestKind kind, TypingOptions& typing) {
  if (kind == TestKind::mixed) return;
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
