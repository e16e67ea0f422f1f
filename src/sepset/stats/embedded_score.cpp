#include "sepset/stats/embedded_score.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/stats/embedding.hpp"
#include "sepset/stats/gaussian_score.hpp"

namespace sepset {
namespace {

double entropy_of(const Column& column) {
  if (!column.categorical) return INFINITY;
  std::vector<double> counts(column.levels.size() + 1);
  for (const Level code : column.codes) ++counts[code];
  counts.pop_back();
  const auto present = static_cast<double>(column.codes.size() - column.missing);
  double entropy = 0;
  for (const double count : counts)
    entropy -= count > 0 ? count / present * std::log(count / present) : 0;
  return entropy;
}

// Half the log of the ratio of the child's generalized variances, without and with the parents.
// `columns` are positions in r: the parents', and then the child's.
double information(const Correlations& r, std::span<const std::size_t> columns,
                   std::size_t child_width) {
  thread_local Cholesky joint;
  thread_local Cholesky alone;
  const auto own = columns.last(child_width);
  joint.factor(columns.size(),
               [&](std::size_t i, std::size_t j) { return r[columns[i]][columns[j]]; });
  alone.factor(own.size(), [&](std::size_t i, std::size_t j) { return r[own[i]][own[j]]; });
  double sum = 0;
  for (std::size_t i = 0; i < child_width; ++i) {
    if (alone.pivot(i) == 0) continue;
    sum += std::log(alone.pivot(i) /
                    std::max(joint.pivot(columns.size() - child_width + i), kDetermined));
  }
  return sum / 2;
}

}  // namespace

EmbeddedScore::EmbeddedScore(const Dataset& data, double penalty, const Context& context)
    : data_(data), penalty_(penalty), first_{0}, cache_(std::size_t{16384} * data.size()) {
  for (const Column& column : data.columns) {
    for (std::vector<double>& part : embed(column)) columns_.push_back(std::move(part));
    first_.push_back(columns_.size());
    entropy_.push_back(entropy_of(column));
  }
  complete_ =
      correlations(std::vector<std::span<const double>>(columns_.begin(), columns_.end()), context);
}

double EmbeddedScore::compute(Node child, Nodes parents, Nodes incomplete) const {
  std::vector<std::size_t> columns;
  double parents_entropy = 0;
  for (const Node v : parents) {
    for (std::size_t c = first_[v]; c < first_[v + 1]; ++c) columns.push_back(c);
    parents_entropy += entropy_[v];
  }
  const std::size_t coefficients = columns.size() * width(child);
  for (std::size_t c = first_[child]; c < first_[child + 1]; ++c) columns.push_back(c);
  Correlations subset;
  if (!incomplete.empty()) {
    std::vector<std::span<const double>> values;
    for (std::size_t i = 0; i < columns.size(); ++i)
      values.emplace_back(columns_[std::exchange(columns[i], i)]);
    subset = correlations_on_rows(values, shared_rows(data_, incomplete));
  }
  const Correlations& r = incomplete.empty() ? complete_ : subset;
  if (r.rows < 2 * columns.size()) return NAN;
  const auto rows = static_cast<double>(r.rows);
  const auto edges = static_cast<double>(parents.size());
  return rows *
             std::min({information(r, columns, width(child)), entropy_[child], parents_entropy}) -
         edges * edge_cost(penalty_, r.rows, data_.size()) -
         std::max(static_cast<double>(coefficients) - edges, 0.0) * std::log(rows) / 2;
}

double EmbeddedScore::value(Node child, Nodes parents, Nodes present) const {
  if (parents.empty()) return 0;
  const NodeSet incomplete = incomplete_among(with(unite(parents, present), child));
  return cache_.get(family_hash(child, parents) + rows_hash(incomplete),
                    [&] { return compute(child, parents, incomplete); });
}

void EmbeddedScore::gains(Node child, Nodes parents, Nodes candidates,
                          std::span<double> gains) const {
  const NodeSet old(parents.begin(), parents.end());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    gains[i] = value(child, with(old, candidates[i]), {}) -
               value(child, parents, candidates.subspan(i, 1));
  }
}

}  // namespace sepset
