#include "sepset/stats/models/mixed_model.hpp"

#include "sepset/stats/scores/embedded_score.hpp"
#include "sepset/stats/tests/mixed.hpp"

namespace sepset {
namespace {

class MixedModel : public StatisticalModel {
 public:
  MixedModel(const Dataset& data, const Tabulator& tabulator)
      : data_(data), test_(data, tabulator) {}

  const IndependenceTest& test() const override { return test_; }
  TestKind test_kind() const override { return TestKind::mixed; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const override {
    return std::make_unique<EmbeddedScore>(data_, penalty, context);
  }

 private:
  const Dataset& data_;
  MixedTest test_;
};

}  // namespace

bool has_rows(const Dataset& data) { return !data.columns.empty(); }

std::unique_ptr<StatisticalModel> make_mixed_model(SharedStatistics& shared,
                                                   const Context& context) {
  return std::make_unique<MixedModel>(shared.data(), shared.tabulator(context));
}

}  // namespace sepset
