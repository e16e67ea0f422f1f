#include "sepset/stats/models/categorical_model.hpp"

#include "sepset/stats/scores/backoff_score.hpp"
#include "sepset/stats/tests/chi_squared.hpp"

namespace sepset {
namespace {

class CategoricalModel : public StatisticalModel {
 public:
  CategoricalModel(const Dataset& data, const Tabulator& tabulator)
      : data_(data), tabulator_(tabulator), test_(tabulator, ChiSquaredTest::Variant::corrected) {}

  const IndependenceTest& test() const override { return test_; }
  TestKind test_kind() const override { return TestKind::g2_corrected; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const override {
    return std::make_unique<BackoffScore>(data_, tabulator_, penalty, context);
  }

  std::vector<PartialAssociation> associations(Nodes set,
                                               std::span<const Pair> pairs) const override {
    std::vector<PartialAssociation> result;
    for (const auto& [a, b] : pairs) {
      // Numbered levels are here because the data do not bear their order out.
      const auto is_ordered = [&](Node v) {
        return data_.columns[v].kind == ColumnKind::ordered || data_.columns[v].levels.size() == 2;
      };
      result.push_back(partial_association(tabulator_, {a, b},
                                           without(without({set.begin(), set.end()}, a), b),
                                           is_ordered(a) && is_ordered(b)));
    }
    return result;
  }
  bool holds_tables() const override { return true; }

  ModelReport report(double /*penalty*/, const Graph& member) const override {
    return {std::vector(member.size(), Treatment::labels)};
  }

 private:
  const Dataset& data_;
  const Tabulator& tabulator_;
  ChiSquaredTest test_;
};

}  // namespace

bool has_only_categories(const Dataset& data) {
  return !data.columns.empty() && std::ranges::all_of(data.columns, &Column::is_categorical);
}

std::unique_ptr<StatisticalModel> make_categorical_model(SharedStatistics& shared,
                                                         const Context& context) {
  return std::make_unique<CategoricalModel>(shared.data(), shared.tabulator(context));
}

}  // namespace sepset
