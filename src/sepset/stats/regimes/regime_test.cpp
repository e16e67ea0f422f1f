#include "sepset/stats/regimes/regime_test.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/stats/common/distributions.hpp"

namespace sepset {
namespace {

constexpr std::size_t kFewestRowsOfALinearStratum = 12;
constexpr std::size_t kFewestRowsOfAStratum = 60;
constexpr std::size_t kMostRegimesOfAStratum = 40;
constexpr double kShareOfDisagreement = 0.2;

class CombinedStrata {
 public:
  void add(const TestResult& result, bool is_signed) {
    rows_ += result.rows;
    if (!result.testable) return;
    last_ = result;
    all_.add(result.log_p);
    if (is_signed) {
      weighted_z_ += std::sqrt(result.df) * result.statistic;
      signed_df_ += result.df;
    } else {
      unsigned_.add(result.log_p);
    }
  }

  TestResult result() const {
    TestResult result = last_;
    result.rows = rows_;
    if (all_.df <= 2) return result;
    result = {all_.statistic, all_.df, all_.log_p(), true, rows_};
    if (all_.df - unsigned_.df <= 2) return result;
    result.statistic = weighted_z_ / std::sqrt(signed_df_);
    result.df = signed_df_;
    FisherSum agreeing = unsigned_;
    agreeing.add(log_normal_tails(result.statistic));
    result.log_p = std::min(for_share(agreeing.log_p(), 1 - kShareOfDisagreement),
                            for_share(all_.log_p(), kShareOfDisagreement));
    return result;
  }

 private:
  struct FisherSum {
    double statistic = 0;
    double df = 0;

    void add(double log_p) {
      statistic -= 2 * std::max(log_p, -1e15);
      df += 2;
    }
    double log_p() const { return log_chi_squared_tail(statistic, df); }
  };

  // Šidák's form.
  static double for_share(double log_p, double share) {
    if (log_p < -30) return log_p - std::log(share);
    return std::log(-std::expm1(std::log1p(-std::min(std::exp(log_p), 1 - 1e-15)) / share));
  }

  TestResult last_;
  FisherSum all_;
  FisherSum unsigned_;
  double weighted_z_ = 0;
  double signed_df_ = 0;
  std::size_t rows_ = 0;
};

std::string model_for_labels(const std::string& model) {
  return model == "linear" ? "additive" : model;
}

}  // namespace

RegimeTest::Stratum::Stratum(RegimeSet own, Dataset rows, std::optional<TestKind> kind,
                             const std::string& model, const Context& context)
    : regimes(std::move(own)), data(std::move(rows)), statistics(data, kind, context, model) {}

RegimeTest::RegimeTest(const Dataset& data, std::optional<TestKind> kind, const std::string& model,
                       const Context& context)
    : data_(data),
      alone_(regimes_leaving_alone(data)),
      varies_(data.size()),
      model_(model),
      kind_(kind.value_or(TestKind::additive)) {
  const std::vector<Rows> rows = rows_of_regimes(data);
  const std::size_t fewest =
      model == "linear" ? kFewestRowsOfALinearStratum : kFewestRowsOfAStratum;
  std::vector<RegimeSet> small;
  for (Node regime = 0; regime < std::ssize(rows); ++regime) {
    throw_if_cancelled();
    if (rows[regime].empty()) continue;
    Dataset own = without_regimes(select_rows(data, rows[regime]));
    for (Node v = 0; v < data.size(); ++v) varies_[v] = varies_[v] || !is_constant(own, v);
    if (own.rows >= fewest) {
      strata_.emplace_back(RegimeSet{regime}, std::move(own), kind, model, context);
      if (model != "additive") kind_ = strata_.back().statistics.test_kind();
      continue;
    }
    if (small.empty() || small.back().size() == kMostRegimesOfAStratum) small.emplace_back();
    small.back().push_back(regime);
  }
  for (const RegimeSet& regimes : small) {
    Dataset own = select_regimes(data, regimes);
    if (own.rows < kFewestRowsOfALinearStratum / 2) continue;
    strata_.emplace_back(regimes,
                         with_context_columns(std::move(own), {without(regimes, regimes[0])}),
                         std::nullopt, model_for_labels(model), context);
    if (!kind && model == "categorical") kind_ = strata_.back().statistics.test_kind();
  }
}

PartialAssociation RegimeTest::association(Nodes set, Pair pair) const {
  PartialAssociation mean{0};
  double rows = 0;
  for (const Stratum& stratum : strata_) {
    const RegimeSet alone = intersect(alone_[pair.first], alone_[pair.second]);
    if (!subtract(stratum.regimes, alone).empty()) continue;
    // The columns that say which of several small regimes a row is from come last.
    const NodeSet context = subtract(all_nodes(stratum.data.size()), all_nodes(data_.size()));
    const PartialAssociation own =
        stratum.statistics.model().associations(unite(set, context), std::span(&pair, 1))[0];
    if (!std::isfinite(own.value) || (rows > 0 && own.has_sign != mean.has_sign)) continue;
    mean = {mean.value + static_cast<double>(stratum.data.rows) * own.value, own.has_sign};
    rows += static_cast<double>(stratum.data.rows);
  }
  return {mean.value / rows, mean.has_sign};
}

std::vector<const StatisticalModel*> RegimeTest::own_models() const {
  std::vector<const StatisticalModel*> models;
  std::size_t rows = 0;
  const NodeSet constant = constant_variables(data_);
  for (const Stratum& stratum : strata_) {
    if (stratum.data.size() > data_.size() || constant_variables(stratum.data) != constant)
      return {};
    models.push_back(&stratum.statistics.model());
    rows += stratum.data.rows;
  }
  if (rows < data_.rows) models.clear();
  return models;
}

// For an x that is constant in each regime, such as a dose: in the regimes that left y alone.
TestResult RegimeTest::test_across(Node x, Node y, Nodes given) const {
  const NodeSet nodes = with(with(to_set({given.begin(), given.end()}), x), y);
  const Dataset part = without_regimes(select_regimes(select_variables(data_, nodes), alone_[y]));
  const Statistics statistics(part, std::nullopt, Context::serial(), model_);
  return statistics.test().test(part.names.at(data_.names[x]), part.names.at(data_.names[y]),
                                part.names.at(data_.names.of(given)));
}

void RegimeTest::run_in(const RegimeSet& regimes, Node x, Nodes given, Nodes ys,
                        std::span<TestResult> results) const {
  std::vector<CombinedStrata> combined(ys.size());
  std::vector<Node> wider(given.begin(), given.end());
  wider.push_back(data_.size());
  for (const Stratum& stratum : strata_) {
    if (intersect(stratum.regimes, regimes).empty()) continue;
    stratum.statistics.test().test_each(x, stratum.regimes.size() > 1 ? Nodes(wider) : given, ys,
                                        results);
    const bool is_signed =
        model_ == "linear" && stratum.statistics.test_kind() == TestKind::fisher_z;
    const auto is_set = [&](Node v) {
      return std::ranges::none_of(stratum.regimes, [&](Node r) { return contains(alone_[v], r); });
    };
    for (std::size_t i = 0; i < ys.size(); ++i) {
      if (!is_set(x) || !is_set(ys[i])) combined[i].add(results[i], is_signed);
    }
  }
  std::ranges::transform(combined, results.begin(), &CombinedStrata::result);
}

TestResult RegimeTest::test_in(const RegimeSet& regimes, Node x, Node y, Nodes given) const {
  TestResult result;
  run_in(regimes, x, given, Nodes(&y, 1), std::span(&result, 1));
  return result;
}

void RegimeTest::run(Node x, Nodes given, Nodes ys, std::span<TestResult> results) const {
  run_in(all_nodes(static_cast<Node>(data_.row_facts.regimes.size())), x, given, ys, results);
  for (std::size_t i = 0; i < ys.size(); ++i) {
    const Node y = ys[i];
    if (alone_[x].empty() && alone_[y].empty()) {
      results[i] = {.testable = true};  // the experimenter chose both in every row
    } else if (!varies_[x] || !varies_[y]) {
      const auto [set, other] = varies_[x] ? std::pair{y, x} : std::pair{x, y};
      if (data_.row_facts.has_targets && alone_[set].empty()) {
        results[i] = test_across(set, other, given);
      } else {
        results[i].testable = true;  // the regime says all that there is to say of it
      }
    }
  }
}

}  // namespace sepset
