#include "sepset/stats/scores/gaussian_components.hpp"

#include "sepset/stats/common/residuals.hpp"

namespace sepset {
namespace {

class GaussianComponents : public ComponentScore {
 public:
  GaussianComponents(const Correlations& correlations, std::function<double(const Edge&)> cost,
                     ComponentFit::FurtherRegressors further)
      : correlations_(correlations), cost_(std::move(cost)), further_(std::move(further)) {}

  double deviance(const Graph& graph, Nodes members, double tolerance) const override {
    thread_local ComponentFit component;
    const auto count = static_cast<double>(rows());
    const int iterations = tolerance < 0.01 ? 100 : 20;
    component.fit(correlations_, graph, members, tolerance / count, iterations, further_);
    return count * component.discrepancy();
  }

  double cost(const Edge& edge) const override { return cost_(edge); }
  std::size_t rows() const override { return correlations_.rows; }

 private:
  const Correlations& correlations_;
  std::function<double(const Edge&)> cost_;
  ComponentFit::FurtherRegressors further_;
};

}  // namespace

std::unique_ptr<ComponentScore> gaussian_components(const Correlations& correlations,
                                                    const Graph& dag,
                                                    std::function<double(const Edge&)> cost,
                                                    ComponentFit::FurtherRegressors further) {
  for (Node v = 0; v < dag.size(); ++v) {
    const NodeSet parents = dag.parents(v);
    if (!parents.empty() &&
        Residuals(correlations, v, parents, {}).x_variance() <= 100 * kDetermined)
      return nullptr;
  }
  return std::make_unique<GaussianComponents>(correlations, std::move(cost), std::move(further));
}

}  // namespace sepset
