#include "sepset/stats/statistics.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/separation.hpp"
#include "sepset/stats/additive/codes.hpp"
#include "sepset/stats/regimes/regime_model.hpp"
#include "sepset/stats/tests/chi_squared.hpp"
#include "sepset/stats/tests/fisher_z.hpp"
#include "sepset/stats/tests/mixed.hpp"

namespace sepset {
namespace {

bool takes_any_columns(TestKind kind) {
  return kind == TestKind::mixed || kind == TestKind::additive || kind == TestKind::own;
}

void require_suitable_columns(const Dataset& data, TestKind kind) {
  if (takes_any_columns(kind)) return;
  const bool needs_numbers = kind == TestKind::fisher_z;
  NodeSet unfit = all_nodes(data.size());
  std::erase_if(unfit, [&](Node v) { return data.is_categorical(v) != needs_numbers; });
  if (unfit.empty()) return;
  fail("the test {} needs {}, and these variables are not: {}; name a test that suits them",
       kTestKinds(kind), needs_numbers ? "numbers" : "categories", listing(data.names.of(unfit)));
}

// The classical tests keep their definitions.
void require_suitable_rows(const RowFacts& facts, TestKind kind, const Context& context) {
  if (kind == TestKind::own || kind == TestKind::additive || kind == TestKind::g2_corrected) return;
  if (!facts.weight.empty())
    fail("the test {} cannot use --weights; leave --test out", kTestKinds(kind));
  if (facts.is_serial || facts.groups() > 1) {
    context.warn(
        fmt::format("the test {} takes the rows as independent, so its p-values are too small; "
                    "leave --test out",
                    kTestKinds(kind)));
  }
}

// Empty where the columns decide.
std::string model_of_test(TestKind kind) {
  if (kind == TestKind::additive) return "additive";
  if (takes_any_columns(kind)) return {};
  return kind == TestKind::fisher_z ? "linear" : "categorical";
}

std::unique_ptr<IndependenceTest> make_test(TestKind kind, SharedStatistics& shared,
                                            const Context& context) {
  using Variant = ChiSquaredTest::Variant;
  const auto chi_squared = [&](Variant variant) {
    return std::make_unique<ChiSquaredTest>(shared.tabulator(context), variant);
  };
  switch (kind) {
    case TestKind::g2:
      return chi_squared(Variant::g2);
    case TestKind::mi:
      return chi_squared(Variant::mi);
    case TestKind::x2:
      return chi_squared(Variant::x2);
    case TestKind::g2_corrected:
      return chi_squared(Variant::corrected);
    case TestKind::fisher_z:
      return std::make_unique<FisherZTest>(shared.data(), shared.correlations(context));
    case TestKind::mixed:
      if (shared.data().columns.empty()) break;  // Fisher's z is all that a matrix allows
      return std::make_unique<MixedTest>(shared.data(), shared.tabulator(context));
    case TestKind::additive:
    case TestKind::own:
      break;
  }
  return nullptr;
}

std::optional<Dataset> coded_for(const Dataset& data, std::optional<TestKind> kind,
                                 const std::string& model, const Context& context) {
  const bool insist = lowercase(model) == "categorical";
  if (!insist && (kind || !model.empty())) return std::nullopt;
  return with_codes_as_categories(data, insist, context);
}

}  // namespace

Statistics::Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context,
                       const std::string& model)
    : coded_(coded_for(data, kind, model, context)),
      shared_(coded_ ? *coded_ : data),
      named_kind_(kind.value_or(TestKind::own)) {
  require_suitable_columns(shared_.data(), named_kind_);
  require_suitable_rows(data.row_facts, named_kind_, context);
  make_model(model, true, context);
  if (regimes_ == nullptr && named_kind_ != model_->test_kind())
    named_test_ = make_test(named_kind_, shared_, context);
}

Statistics::Statistics(const Dataset& data, std::optional<TestKind> kind, const Context& context,
                       TestOnly /*tag*/)
    : coded_(coded_for(data, kind, {}, context)),
      shared_(coded_ ? *coded_ : data),
      named_kind_(kind.value_or(TestKind::own)) {
  require_suitable_columns(shared_.data(), named_kind_);
  require_suitable_rows(data.row_facts, named_kind_, context);
  if (!has_regimes(data)) named_test_ = make_test(named_kind_, shared_, context);
  if (!named_test_) make_model({}, false, context);
}

void Statistics::make_model(const std::string& name, bool scores, const Context& context) {
  const ModelEntry entry =
      choose_model(shared_.data(), name.empty() ? model_of_test(named_kind_) : name, context);
  model_name_ = entry.name;
  if (!has_regimes(shared_.data())) {
    model_ = entry.make(shared_, context);
    return;
  }
  auto model = std::make_unique<RegimeModel>(
      shared_.data(), named_kind_ == TestKind::own ? std::nullopt : std::optional(named_kind_),
      entry.name, scores, context);
  regimes_ = model.get();
  model_ = std::move(model);
}

void adapt_typing(TestKind kind, TypingOptions& typing) {
  if (takes_any_columns(kind)) return;
  typing.all = kind == TestKind::fisher_z ? ColumnType::numeric : ColumnType::categorical;
}

NamedTest test_independence(const Dataset& data, const std::string& x, const std::string& y,
                            const std::vector<std::string>& given, std::optional<TestKind> kind) {
  const NodeSet xs{data.names.at(x, "column")};
  const NodeSet ys{data.names.at(y, "column")};
  const NodeSet zs = data.names.at(given, "column");
  require_disjoint(data.names, xs, ys, zs);
  const Dataset part = select_variables(data, unite(unite(xs, ys), zs));
  const Statistics statistics(part, kind, Context::serial(), Statistics::TestOnly());
  return {statistics.test_kind(), x, y, data.names.of(zs),
          statistics.test().test(part.names.at(x), part.names.at(y), part.names.at(given))};
}

}  // namespace sepset
