#include "sepset/stats/models/linear_model.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/stats/common/residuals.hpp"
#include "sepset/stats/fit/component_fit.hpp"
#include "sepset/stats/scores/embedded_score.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "sepset/stats/tests/fisher_z.hpp"

namespace sepset {
namespace {

class GaussianComponents : public ComponentScore {
 public:
  GaussianComponents(std::shared_ptr<const Correlations> correlations, double cost)
      : correlations_(std::move(correlations)), cost_(cost) {}

  double deviance(const Graph& graph, Nodes members, double tolerance) const override {
    thread_local ComponentFit component;
    const auto count = static_cast<double>(rows());
    component.fit(*correlations_, graph, members, tolerance / count, tolerance < 0.01 ? 100 : 20);
    return count * component.discrepancy();
  }

  double cost(const Edge& /*edge*/) const override { return cost_; }
  std::size_t rows() const override { return correlations_->rows; }

 private:
  std::shared_ptr<const Correlations> correlations_;
  double cost_;
};

class LinearModel : public StatisticalModel {
 public:
  LinearModel(const Dataset& data, const Correlations& correlations)
      : data_(data), correlations_(correlations), test_(data, correlations) {}

  const IndependenceTest& test() const override { return test_; }
  TestKind test_kind() const override { return TestKind::fisher_z; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const override {
    if (all_complete(data_, data_.file_order))
      return std::make_unique<GaussianScore>(correlations_, penalty);
    return std::make_unique<EmbeddedScore>(data_, penalty, context);
  }

  std::unique_ptr<ComponentScore> component_score(double penalty, const Graph& dag) const override {
    const NodeSet nodes = all_nodes(data_.size());
    std::shared_ptr<const Correlations> joint(&correlations_, [](const Correlations*) {});
    if (!all_complete(data_, nodes)) {
      if (5 * shared_rows(data_, nodes).size() < 4 * data_.rows) return nullptr;
      joint = std::make_shared<Correlations>(correlations_on_shared_rows(data_, nodes));
    }
    // Where parents determine a child, a graph with `--` or `<->` edges has no best fit.
    for (const Node v : nodes) {
      const NodeSet parents = dag.parents(v);
      if (!parents.empty() && Residuals(*joint, v, parents, {}).x_variance() <= 100 * kDetermined)
        return nullptr;
    }
    return std::make_unique<GaussianComponents>(joint,
                                                edge_cost(penalty, joint->rows, data_.size()));
  }

 private:
  const Dataset& data_;
  const Correlations& correlations_;
  FisherZTest test_;
};

}  // namespace

bool has_only_numbers(const Dataset& data) {
  return std::ranges::none_of(data.columns, &Column::is_categorical);
}

std::unique_ptr<StatisticalModel> make_linear_model(SharedStatistics& shared,
                                                    const Context& context) {
  return std::make_unique<LinearModel>(shared.data(), shared.correlations(context));
}

}  // namespace sepset
