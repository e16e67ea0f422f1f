#include "sepset/stats/regimes/regime_model.hpp"

#include <map>

#include "sepset/data/rows.hpp"
#include "sepset/stats/regimes/target_score.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"

namespace sepset {
namespace {

constexpr std::size_t kFewestRowsLeftAlone = 6;

constexpr std::size_t kFewestRowsOfAFittedRegime = 200;  // on average

// Each regime has its own parameters, so this holds whatever the regimes did.
class ComponentsInRegimes : public ComponentScore {
 public:
  ComponentsInRegimes(std::vector<std::unique_ptr<ComponentScore>> scores, std::size_t rows,
                      double cost_of_one)
      : scores_(std::move(scores)), rows_(rows) {
    // About what keeps a chance edge as rare as with one parameter.
    const double further = static_cast<double>(scores_.size()) - 1;
    cost_ = cost_of_one + further / 2 + 0.6 * std::sqrt(further * cost_of_one);
  }

  double deviance(const Graph& graph, Nodes members, double tolerance) const override {
    double sum = 0;
    for (const auto& score : scores_) sum += score->deviance(graph, members, tolerance);
    return sum;
  }
  double cost(const Edge& /*edge*/) const override { return cost_; }
  std::size_t rows() const override { return rows_; }

 private:
  std::vector<std::unique_ptr<ComponentScore>> scores_;
  std::size_t rows_;
  double cost_;
};

void require_within_regime_limits(const Dataset& data, bool scores) {
  const std::size_t regimes = data.row_facts.regimes.size();
  if (regimes > kMostModelledRegimes) {
    fail("{} regimes are more than the limit of {}; for subjects, sites or batches, use --group",
         regimes, kMostModelledRegimes);
  }
  const std::vector<RegimeSet> alone = regimes_leaving_alone(data);
  const auto parts = static_cast<double>(scores ? std::set(alone.begin(), alone.end()).size() : 0);
  const double variables = data.size();
  const double cells = variables * (variables * (parts + static_cast<double>(regimes)) +
                                    static_cast<double>(data.rows) * parts);
  if (cells > kMostRegimeCells) {
    fail(
        "{} of {} in {} need {:.2g} cells, and the limit is {:.2g}; choose fewer variables with "
        "--columns, or fewer rows",
        counted(data.rows, "row"), counted(data.size(), "variable"), counted(regimes, "regime"),
        cells, kMostRegimeCells);
  }
}

CommonScale scale_for_model(const Dataset& data, const std::string& model, bool scores,
                            const Context& context) {
  require_within_regime_limits(data, scores);
  return model == "additive" ? common_scale(data, context) : CommonScale{data};
}

}  // namespace

RegimeModel::RegimeModel(const Dataset& data, std::optional<TestKind> kind,
                         const std::string& model, bool scores, const Context& context)
    : scale_(scale_for_model(data, model, scores, context)),
      model_(scale_.is_plain && kind != TestKind::additive ? "linear" : model),
      alone_(regimes_leaving_alone(data)),
      test_(scale_.data, kind, model_, context),
      expects_changes_(!data.row_facts.has_targets) {
  if (scores) add_parts(context);
}

void RegimeModel::add_parts(const Context& context) {
  std::map<RegimeSet, NodeSet> children;
  for (Node v = 0; v < scale_.data.size(); ++v) children[alone_[v]].push_back(v);
  for (auto& [regimes, nodes] : children) {
    throw_if_cancelled();
    Dataset rows = without_regimes(select_regimes(scale_.data, regimes));
    std::erase_if(nodes, [&](Node v) { return is_constant(rows, v); });
    if (nodes.empty() || rows.rows < kFewestRowsLeftAlone) continue;
    Part& part = parts_.emplace_back(Part{std::move(nodes), std::move(rows)});
    if (!expects_changes_)
      part.statistics = std::make_unique<Statistics>(part.data, std::nullopt, context, model_);
  }
}

std::unique_ptr<ChangeScore> RegimeModel::change_score(const Part& part, double penalty,
                                                       const Context& context) const {
  return make_change_score(select_regimes(scale_.data, alone_[part.children[0]]), part.children,
                           scale_.columns, model_, penalty, context);
}

std::unique_ptr<LocalScore> RegimeModel::score(double penalty, const Context& context) const {
  const Dataset& data = scale_.data;
  std::vector<TargetScore::Part> scores;
  std::vector<Node> part_of(data.size(), kNoNode);
  for (const Part& part : parts_) {
    for (const Node v : part.children) part_of[v] = static_cast<Node>(scores.size());
    std::unique_ptr<LocalScore> own;
    if (expects_changes_) {
      own = change_score(part, penalty, context);
    } else {
      own = part.statistics->model().score(penalty, context);
    }
    scores.push_back({std::move(own), constant_variables(part.data)});
  }
  return std::make_unique<TargetScore>(std::move(scores), std::move(part_of));
}

std::unique_ptr<ComponentScore> RegimeModel::component_score(double penalty,
                                                             const Graph& dag) const {
  const std::size_t rows = scale_.data.rows;
  const std::vector<const StatisticalModel*> models = test_.own_models();
  if (model_ != "linear" || models.empty() || rows < kFewestRowsOfAFittedRegime * models.size())
    return nullptr;
  std::vector<std::unique_ptr<ComponentScore>> scores;
  for (const StatisticalModel* model : models) {
    if (!scores.emplace_back(model->component_score(penalty, dag))) return nullptr;
  }
  return std::make_unique<ComponentsInRegimes>(std::move(scores), rows,
                                               edge_cost(penalty, rows, dag.size()));
}

bool RegimeModel::needs_graph() const {
  return !expects_changes_ && std::ranges::any_of(parts_, [&](const Part& part) {
    return !has_looked_for_changes_ || part.statistics->model().needs_graph();
  });
}

void RegimeModel::refit(const Graph& dag, const Context& context) {
  constexpr double kPenaltyOfAChange = 3;  // more than usual, since the score then loses power
  if (!std::exchange(has_looked_for_changes_, true)) {
    for (const std::vector<Departure>& own : departures(dag, kPenaltyOfAChange, context))
      expects_changes_ = expects_changes_ || std::ranges::any_of(own, &Departure::any);
  }
  for (Part& part : parts_) {
    if (part.statistics->model().needs_graph()) part.statistics->model().refit(dag, context);
  }
}

std::vector<std::vector<Departure>> RegimeModel::departures(const Graph& dag, double penalty,
                                                            const Context& context) const {
  std::vector found(dag.size(), std::vector<Departure>(facts().regimes.size()));
  for (const Part& part : parts_) {
    if (alone_[part.children[0]].size() < 2) continue;
    throw_if_cancelled();
    const std::unique_ptr<ChangeScore> score = change_score(part, penalty, context);
    const NodeSet constant = constant_variables(part.data);
    for (const Node v : part.children)
      found[v] = score->departures(v, subtract(dag.parents(v), constant));
  }
  return found;
}

// Each variable as the model of its own rows has it. Where regimes depart, that model is not the
// one which gave the score, and takes shifts for curves and wild cells.
std::vector<PartialAssociation> RegimeModel::associations(Nodes set,
                                                          std::span<const Pair> pairs) const {
  std::vector<PartialAssociation> result;
  for (const Pair& pair : pairs) result.push_back(test_.association(set, pair));
  return result;
}

ModelReport RegimeModel::report(double penalty, const Graph& member) const {
  ModelReport report;
  for (Node v = 0; v < member.size(); ++v) {
    const Column& column = scale_.data.columns[v];
    const bool is_labels = column.kind == ColumnKind::label || model_ == "categorical";
    report.columns.push_back(contains(scale_.by_ranks, v) ? Treatment::ranks
                             : is_labels                  ? Treatment::labels
                                                          : Treatment::values);
  }
  if (expects_changes_) return report;
  const Rows& source = facts().source;
  std::map<std::uint32_t, std::uint32_t> place;
  for (std::uint32_t r = 0; r < source.size(); ++r) place.emplace(source[r], r);
  for (const Part& part : parts_) {
    const ModelReport own = part.statistics->model().report(penalty, member);
    for (const auto& [a, b] : own.curved) {
      if (contains(part.children, member.ends(a, b) == kArrow ? b : a)) report.curved.emplace(a, b);
    }
    if (own.wild_cells <= report.wild_cells) continue;
    report.wild_cells = own.wild_cells;
    report.wild_rows = own.wild_rows;
    for (std::uint32_t& row : report.wild_rows) {
      row = part.data.row_facts.source[row];
      if (!source.empty()) row = place.at(row);
    }
  }
  return report;
}

}  // namespace sepset
