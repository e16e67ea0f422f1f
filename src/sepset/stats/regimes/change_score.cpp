#include "sepset/stats/regimes/change_score.hpp"

#include <mutex>
#include <unordered_map>

#include "sepset/data/rows.hpp"
#include "sepset/stats/additive/additive_score.hpp"
#include "sepset/stats/additive/row_allowance.hpp"
#include "sepset/stats/regimes/common_scale.hpp"
#include "sepset/stats/regimes/regime_rows.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset {
namespace {

constexpr std::size_t kMostRowsOfARegime = 20'000;

RegimeSet regimes_with_rows(const Dataset& data) {
  return to_set({data.row_facts.regime.begin(), data.row_facts.regime.end()});
}

// Each regime's rows together, in an order that their cells decide.
Dataset sorted_by_regime(const Dataset& data) {
  std::vector<Rows> by_regime(data.row_facts.regimes.size());
  for (const std::uint32_t r : rows_by_hash(data)) by_regime[data.row_facts.regime[r]].push_back(r);
  Rows rows;
  for (const Rows& own : by_regime) {
    const std::size_t count = std::min(own.size(), kMostRowsOfARegime);
    for (std::size_t i = 0; i < count; ++i) rows.push_back(own[i * own.size() / count]);
  }
  return select_rows(data, rows);
}

// The targets that are constant in each regime.
NodeSet doses_in(const Dataset& data) {
  std::vector<Node> doses;
  for (const Regime& regime : data.row_facts.regimes) {
    for (const std::string& target : regime.targets) {
      if (const std::optional<Node> v = data.names.find(target)) doses.push_back(*v);
    }
  }
  doses = to_set(std::move(doses));
  if (doses.empty()) return doses;
  for (const Rows& rows : rows_of_regimes(data)) {
    const Dataset own = select_rows(data, rows);
    std::erase_if(doses, [&](Node v) { return !is_constant(own, v); });
  }
  return doses;
}

class RegressionChanges : public ChangeScore {
 public:
  RegressionChanges(const Dataset& sorted, const Dataset& within,
                    const std::vector<ColumnPlan>& columns, double penalty, const Context& context)
      : doses_(doses_in(sorted)),
        plan_(plan_for(within, columns, context)),
        design_(without_regimes(sorted), plan_, context),
        within_design_(within, plan_, context),
        pooled_(design_, penalty),
        within_(within_design_, penalty),
        edge_cost_(edge_cost(penalty, sorted.rows, sorted.size())),
        departure_cost_(edge_cost(std::max(penalty, 1.0), sorted.rows,
                                  sorted.size() * regimes_with_rows(sorted).size())),
        fits_(std::size_t{8192} * sorted.size()) {
    for (const Rows& rows : rows_of_regimes(sorted))
      starts_.push_back(starts_.back() + rows.size());
  }

  double value(Node child, Nodes parents, Nodes present) const override {
    const NodeSet holed = incomplete_among({present.begin(), present.end()});
    return fits_.get(key_of(child, parents, holed, 0), [&] {
      const ChangingFit found = fit(child, parents, holed, design_.has_curves());
      return found.score + found.negentropy;
    });
  }

  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override {
    Values pooled(candidates.size());
    pooled_.gains(child, parents, candidates, pooled);
    within_.gains(child, parents, candidates, gains);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const bool may_curve = design_.has_curves() && pooled[i] > 0;
      const bool is_dose = contains(doses_, candidates[i]);
      if (!is_dose && gains[i] < -edge_cost_ * 0.6 && !may_curve) continue;
      // No departure can stand in for so clear a dependence within the regimes.
      if (gains[i] > 3 * edge_cost_) continue;
      const NodeSet holed = incomplete_among({candidates[i]});
      const NodeSet wider = with({parents.begin(), parents.end()}, candidates[i]);
      const auto [score, within] = scores_of(child, wider, {});
      const auto [old_score, old_within] = scores_of(child, parents, holed);
      // Many shifts that are each too small to be found must not add up to an edge.
      gains[i] =
          std::min(score - old_score, is_dose ? INFINITY : within - old_within + edge_cost_ / 3);
      if (std::isnan(gains[i])) gains[i] = -edge_cost_;
    }
  }

  ScoreTraits traits() const override { return {.breadth = 24}; }

  double observed_share(Node v) const override {
    return design_.shared_rows(Nodes(&v, 1)) / static_cast<double>(starts_.back());
  }

  std::vector<Departure> departures(Node child, Nodes parents) const override {
    return fit(child, parents, {}, false).departures;
  }

 private:
  static Survey plan_for(const Dataset& within, const std::vector<ColumnPlan>& columns,
                         const Context& context) {
    Survey plan = survey_as_linear(within);
    if (!columns.empty()) {
      plan.columns = columns;
      plan.wild = find_wild_cells(within, plan.sample, context);
    }
    for (ColumnPlan& column : plan.columns) column.gaussian = column.gaussian && !column.may_curve;
    plan.sample = sample_rows(within, within.rows);
    return plan;
  }

  static std::uint64_t key_of(Node child, Nodes parents, Nodes present, std::uint64_t what) {
    return mix(parent_set_hash(child, parents) + rows_hash(present)) + what;
  }

  std::pair<double, double> scores_of(Node child, Nodes parents, Nodes present) const {
    const std::uint64_t score_key = key_of(child, parents, present, design_.has_curves() ? 1 : 0);
    const std::uint64_t within_key = key_of(child, parents, present, 2);
    const std::optional<double> score = fits_.find(score_key);
    const std::optional<double> within = fits_.find(within_key);
    if (score && within) return {*score, *within};
    const ChangingFit found = fit(child, parents, present, false);
    return {fits_.store(score_key, found.score), fits_.store(within_key, found.within_score)};
  }

  // On the rows that have all the variables, and with the costs of the edges.
  ChangingFit fit(Node child, Nodes parents, Nodes present, bool wants_negentropy) const {
    ChangingRegression regression{{},
                                  starts_,
                                  departure_cost_,
                                  std::log(static_cast<double>(starts_.back())) / 2,
                                  wants_negentropy};
    const std::vector<std::size_t> terms = pooled_.terms(child, parents);
    double cost = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      for (const Node column : Nodes(design_[parents[i]].columns).first(terms[i]))
        regression.columns.emplace_back(design_.sample(column));
      cost += std::min(within_.cost(child, parents[i], terms[i]), 1e7);
    }
    regression.columns.emplace_back(design_.sample(child));

    const Rows holes = design_.incomplete_in_sample(with(unite(parents, present), child));
    std::vector<Values> complete;
    std::vector<std::size_t> starts;
    if (!holes.empty()) {
      Rows rows;
      std::ranges::set_difference(plan_.sample, holes, std::back_inserter(rows));
      for (const std::size_t start : starts_)
        starts.push_back(std::ranges::lower_bound(rows, start) - rows.begin());
      regression.starts = starts;
      for (std::span<const double>& column : regression.columns)
        column = complete.emplace_back(gather(column, rows));
    }
    ChangingFit found = fit_changing(regression);
    found.score -= cost;
    found.within_score -= cost;
    return found;
  }

  NodeSet doses_;
  Survey plan_;
  Design design_;
  Design within_design_;
  AdditiveScore pooled_;
  AdditiveScore within_;  // the screen
  double edge_cost_;
  double departure_cost_;
  std::vector<std::size_t> starts_{0};
  ScoreCache<double> fits_;
};

class ContextChanges : public ChangeScore {
 public:
  ContextChanges(const Dataset& data, const std::string& model, double penalty,
                 const Context& context)
      : variables_(data.size()),
        regime_count_(data.row_facts.regimes.size()),
        regimes_(regimes_that_may_depart(data)),
        data_(with_context_columns(data, one_by_one(regimes_))),
        statistics_(data_, std::nullopt, context, model == "linear" ? "additive" : model),
        score_(statistics_.model().score(penalty, context)),
        further_cost_(2 + std::log(static_cast<double>(regimes_.size() + 1))),
        bias_(model == "categorical" ? 0 : static_cast<double>(data.rows) / 20) {}

  double value(Node child, Nodes parents, Nodes present) const override {
    const NodeSet all = with_contexts(child, parents);
    const double with = score_->value(child, all, present);
    const auto count = static_cast<double>(all.size() - parents.size());
    if (count == 0 || bias_ == 0) return with - further_cost_ * count;
    const double gain = with - score_->value(child, parents, present);
    return with - std::max(further_cost_ * count, std::min(bias_ * count, gain * 0.75));
  }

  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override {
    score_->gains(child, with_contexts(child, parents), candidates, gains);
  }

  double log_bayes_factor(Node child, Nodes others, Node parent) const override {
    return score_->log_bayes_factor(child, with_contexts(child, others), parent);
  }

  ScoreTraits traits() const override { return score_->traits(); }
  double observed_share(Node v) const override { return score_->observed_share(v); }

  std::vector<Departure> departures(Node child, Nodes parents) const override {
    std::vector<Departure> found(regime_count_);
    const NodeSet all = with_contexts(child, parents);
    for (const Node context : subtract(all, parents)) {
      if (is_confirmed(child, context, without(all, context)))
        found[regimes_[context - variables_]] = {true, false, data_.is_categorical(child)};
    }
    return found;
  }

 private:
  // The additive model takes a category's chances as straight in a number. They bend, and a regime
  // that shifts the number would seem to change the category. A logistic regression knows better.
  bool is_confirmed(Node child, Node context, const NodeSet& given) const {
    const auto is_categorical = [&](Node v) { return data_.is_categorical(v); };
    if (!is_categorical(child) || std::ranges::all_of(given, is_categorical)) return true;
    const Names& names = data_.names;
    const TestResult result =
        test_independence(data_, names[child], names[context], names.of(given), TestKind::mixed)
            .result;
    return !result.accepts(-further_cost_ - std::log(variables_) - 2);
  }

  // Of two regimes, the first is the standard.
  static RegimeSet regimes_that_may_depart(const Dataset& data) {
    RegimeSet regimes = regimes_with_rows(data);
    if (regimes.size() <= 2) regimes.erase(regimes.begin());
    return regimes;
  }

  static std::vector<RegimeSet> one_by_one(const RegimeSet& regimes) {
    std::vector<RegimeSet> columns;
    for (const Node regime : regimes) columns.push_back({regime});
    return columns;
  }

  NodeSet with_contexts(Node child, Nodes parents) const {
    constexpr std::size_t kMostKept = 1 << 18;
    const std::uint64_t key = parent_set_hash(child, parents);
    {
      const std::lock_guard guard(lock_);
      if (const auto known = chosen_.find(key); known != chosen_.end()) return known->second;
    }
    NodeSet all(parents.begin(), parents.end());
    NodeSet open = subtract(all_nodes(data_.size()), all_nodes(variables_));
    while (!open.empty()) {
      Values gains(open.size());
      score_->gains(child, all, open, gains);
      const auto best = std::ranges::max_element(gains);
      if (!(*best > further_cost_)) break;
      all = with(std::move(all), open[best - gains.begin()]);
      open.erase(open.begin() + (best - gains.begin()));
    }
    const std::lock_guard guard(lock_);
    if (chosen_.size() > kMostKept) chosen_.clear();
    return chosen_[key] = std::move(all);
  }

  Node variables_;
  std::size_t regime_count_;
  RegimeSet regimes_;  // those of the context columns
  Dataset data_;
  Statistics statistics_;
  std::unique_ptr<LocalScore> score_;
  double further_cost_;  // of a departure, for the number of regimes
  // Between labels and numbers, one direction scores better by an amount that grows with the rows.
  // An order that needs a departure more must win by this much, or by most of what that gains.
  double bias_;
  mutable std::mutex lock_;
  mutable std::unordered_map<std::uint64_t, NodeSet> chosen_;
};

class ChangesByChild : public ChangeScore {
 public:
  ChangesByChild(NodeSet by_regression, Nodes categories, std::unique_ptr<ChangeScore> regression,
                 std::unique_ptr<ChangeScore> contexts)
      : by_regression_(std::move(by_regression)),
        regression_(std::move(regression)),
        contexts_(std::move(contexts)),
        categories_change_(std::ranges::any_of(categories, [&](Node v) {
          return std::ranges::any_of(contexts_->departures(v, {}), &Departure::any);
        })) {}

  // A category that changes alters the spread of the numbers next to it. Only the numbers could be
  // paid for that, so orders are then compared by means alone.
  double value(Node child, Nodes parents, Nodes present) const override {
    return (categories_change_ ? *contexts_ : of(child)).value(child, parents, present);
  }
  void gains(Node child, Nodes parents, Nodes candidates, std::span<double> gains) const override {
    of(child).gains(child, parents, candidates, gains);
  }
  double log_bayes_factor(Node child, Nodes others, Node parent) const override {
    return of(child).log_bayes_factor(child, others, parent);
  }
  std::vector<Departure> departures(Node child, Nodes parents) const override {
    return of(child).departures(child, parents);
  }
  ScoreTraits traits() const override { return contexts_->traits(); }
  double observed_share(Node v) const override { return regression_->observed_share(v); }

 private:
  const ChangeScore& of(Node child) const {
    return contains(by_regression_, child) ? *regression_ : *contexts_;
  }

  NodeSet by_regression_;
  std::unique_ptr<ChangeScore> regression_;
  std::unique_ptr<ChangeScore> contexts_;
  bool categories_change_;
};

}  // namespace

std::unique_ptr<ChangeScore> make_change_score(const Dataset& data, Nodes children,
                                               const std::vector<ColumnPlan>& columns,
                                               const std::string& model, double penalty,
                                               const Context& context) {
  const bool has_plain_rows = are_plain(data.row_facts);
  NodeSet numbers;
  std::ranges::copy_if(children, std::back_inserter(numbers),
                       [&](Node v) { return has_plain_rows && !data.is_categorical(v); });
  std::unique_ptr<ChangeScore> contexts;
  if (numbers.size() < children.size())
    contexts = std::make_unique<ContextChanges>(data, model, penalty, context);
  if (numbers.empty()) return contexts;
  const Dataset sorted = sorted_by_regime(data);
  auto regression = std::make_unique<RegressionChanges>(sorted, standardized_within_regimes(sorted),
                                                        columns, penalty, context);
  if (!contexts) return regression;
  return std::make_unique<ChangesByChild>(numbers, subtract(children, numbers),
                                          std::move(regression), std::move(contexts));
}

}  // namespace sepset
