#include "sepset/stats/models/linear_model.hpp"

#include "sepset/stats/scores/gaussian_components.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "sepset/stats/tests/fisher_z.hpp"

namespace sepset {
namespace {

class GaussianLinearModel : public StatisticalModel {
 public:
  GaussianLinearModel(const Dataset& data, const Correlations& correlations)
      : correlations_(correlations), test_(data, correlations) {}

  const IndependenceTest& test() const override { return test_; }
  TestKind test_kind() const override { return TestKind::fisher_z; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& /*context*/) const override {
    return std::make_unique<GaussianScore>(correlations_, penalty);
  }

  std::unique_ptr<ComponentScore> component_score(double penalty, const Graph& dag) const override {
    const double cost = edge_cost(penalty, correlations_.rows, dag.size());
    return gaussian_components(correlations_, dag, [cost](const Edge&) { return cost; });
  }

  std::vector<PartialAssociation> associations(Nodes set,
                                               std::span<const Pair> pairs) const override {
    return partial_associations(
        correlations_, [](Node v) { return std::vector{v}; }, set, pairs);
  }

  ModelReport report(double /*penalty*/, const Graph& member) const override {
    return {std::vector(member.size(), Treatment::values)};
  }

 private:
  const Correlations& correlations_;
  FisherZTest test_;
};

}  // namespace

std::unique_ptr<StatisticalModel> make_gaussian_model(SharedStatistics& shared,
                                                      const Context& context) {
  return std::make_unique<GaussianLinearModel>(shared.data(), shared.correlations(context));
}

}  // namespace sepset
