#include "sepset/stats/models/additive_model.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/time_slices.hpp"
#include "sepset/stats/additive/additive_score.hpp"
#include "sepset/stats/additive/additive_test.hpp"
#include "sepset/stats/additive/beside_labels.hpp"
#include "sepset/stats/additive/short_lags.hpp"
#include "sepset/stats/models/linear_model.hpp"
#include "sepset/stats/scores/gaussian_components.hpp"
#include "sepset/stats/tests/fisher_z.hpp"

namespace sepset {
namespace {

// A table sees labels that act together, but skips the rows with a hole, which regression fills in.
// With few rows that loses too much, and with many holes it is wrong unless they fell by chance.
bool suits_tables(const Dataset& data, Node v) {
  constexpr std::size_t kFewestRows = 900;
  constexpr double kLeastShare = 0.94;
  return data.is_complete(v) || (data.rows >= kFewestRows && data.observed_share(v) >= kLeastShare);
}

class AdditiveModel : public StatisticalModel {
 public:
  AdditiveModel(SharedStatistics& shared, Survey plan, const Context& context)
      : data_(shared.data()),
        plan_(std::move(plan)),
        design_(data_, plan_, context),
        regression_test_(design_) {
    for (Node v = 0; v < data_.size(); ++v) {
      if (design_[v].is_labels && suits_tables(data_, v) && !is_constant(data_, v))
        labels_.push_back(v);
    }
    if (labels_.size() < 2) return;
    tabulator_ = &shared.tabulator(context);
    test_beside_labels_ =
        std::make_unique<TestBesideLabels>(regression_test_, labels_, *tabulator_);
  }

  const IndependenceTest& test() const override {
    if (test_beside_labels_) return *test_beside_labels_;
    return regression_test_;
  }
  TestKind test_kind() const override { return TestKind::additive; }

  std::unique_ptr<LocalScore> score(double penalty, const Context& context) const override {
    auto regression = std::make_unique<AdditiveScore>(design_, penalty);
    if (tabulator_ == nullptr) return regression;
    return std::make_unique<ScoreBesideLabels>(std::move(regression), labels_, data_, *tabulator_,
                                               penalty, context);
  }

  // An arrow is curved if it is so in the DAG. A few labels of two levels pass for numbers. A walk
  // would bring back the edges that only filled cells show.
  std::unique_ptr<ComponentScore> component_score(double penalty, const Graph& dag) const override {
    Node labels = 0;
    for (Node v = 0; v < data_.size(); ++v) {
      if (design_[v].width > 1) return nullptr;
      labels += design_[v].is_labels ? 1 : 0;
    }
    if (3 * labels > data_.size() || design_.needs_graph()) return nullptr;
    const auto score = std::make_shared<const AdditiveScore>(design_, penalty);
    const ComponentFit::FurtherRegressors curves = curves_in(*score, dag);
    const auto cost = [score, curves](const Edge& edge) {
      const auto curve = edge.ends == kArrow ? curves.find({edge.from, edge.to}) : curves.end();
      constexpr double kProhibitive = 1e7;
      return std::min(
          score->cost(edge.to, edge.from, curve == curves.end() ? 1 : 1 + curve->second.size()),
          kProhibitive);
    };
    return gaussian_components(design_.correlations(), dag, cost, curves);
  }

  bool needs_graph() const override { return design_.needs_graph(); }
  void refit(const Graph& dag, const Context& context) override {
    design_.refit(dag, rows_by_hash(data_), context);
  }

  // The slopes on what is constant within groups were shrunk, and so give no size.
  std::vector<PartialAssociation> associations(Nodes set,
                                               std::span<const Pair> pairs) const override {
    const auto columns_of = [&](Node v) {
      return std::vector(design_[v].response().begin(), design_[v].response().end());
    };
    std::vector<PartialAssociation> result =
        partial_associations(design_.correlations(), columns_of, set, pairs);
    const NodeSet& constant = design_.allowance().group_level;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (contains(constant, pairs[i].first) != contains(constant, pairs[i].second)) result[i] = {};
    }
    return result;
  }

  ModelReport report(double penalty, const Graph& member) const override {
    ModelReport report{.wild_rows = plan_.wild.rows, .trends = plan_.trends.describe()};
    const TimeSlices time(data_.names, data_.row_facts.lags);
    std::set<std::uint32_t> wild;  // a cell comes again in each lag
    for (Node v = 0; v < data_.size(); ++v) {
      if (time.lag(v) == 0) {
        report.wild_cells += plan_.wild.by_node[v].size();
        wild.insert(plan_.wild.by_node[v].begin(), plan_.wild.by_node[v].end());
      }
      const Scale scale = plan_.columns[v].scale;
      Treatment treatment = scale == Scale::scores ? Treatment::ranks : Treatment::values;
      if (design_.reads_traits() && !design_[v].has_density) treatment = Treatment::trait;
      report.columns.push_back(scale == Scale::labels ? Treatment::labels : treatment);
    }
    std::erase_if(report.wild_rows, [&](std::uint32_t row) { return !wild.contains(row); });
    for (const auto& [arrow, terms] : curves_in(AdditiveScore(design_, penalty), member))
      report.curved.insert(pair_of(arrow.first, arrow.second));
    return report;
  }

 private:
  ComponentFit::FurtherRegressors curves_in(const AdditiveScore& score, const Graph& graph) const {
    ComponentFit::FurtherRegressors curves;
    for (Node v = 0; v < graph.size(); ++v) {
      const NodeSet parents = graph.parents(v);
      const std::vector<std::size_t> terms = score.terms(v, parents);
      for (std::size_t i = 0; i < parents.size(); ++i) {
        const Design::Variable& own = design_[parents[i]];
        const Nodes curve = Nodes(own.columns).subspan(own.width, terms[i] - own.width);
        if (!curve.empty()) curves[{parents[i], v}].assign(curve.begin(), curve.end());
      }
    }
    return curves;
  }

  const Dataset& data_;
  Survey plan_;
  Design design_;
  AdditiveTest regression_test_;
  NodeSet labels_;  // those that suit tables
  const Tabulator* tabulator_ = nullptr;
  std::unique_ptr<TestBesideLabels> test_beside_labels_;
};

bool numbers_outlast_lags(const Dataset& data, const Context& context) {
  if (data.row_facts.lags == 0) return false;
  std::vector<Values> columns;
  for (const Column& column : data.columns) standardize(columns.emplace_back(column.values));
  return outlasts_lags(columns, data, context);
}

}  // namespace

std::unique_ptr<StatisticalModel> make_additive_model(SharedStatistics& shared,
                                                      const Context& context) {
  Survey plan = survey(shared.data(), context);
  if (is_plain(shared.data(), plan) && !numbers_outlast_lags(shared.data(), context))
    return make_gaussian_model(shared, context);
  return std::make_unique<AdditiveModel>(shared, std::move(plan), context);
}

std::unique_ptr<StatisticalModel> make_linear_model(SharedStatistics& shared,
                                                    const Context& context) {
  const Dataset& data = shared.data();
  if (all_complete(data, data.file_order) && are_plain(data.row_facts) &&
      !numbers_outlast_lags(data, context))
    return make_gaussian_model(shared, context);
  return std::make_unique<AdditiveModel>(shared, survey_as_linear(data), context);
}

}  // namespace sepset
