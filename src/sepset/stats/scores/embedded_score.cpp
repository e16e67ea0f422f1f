#include "sepset/stats/scores/embedded_score.hpp"

#include "sepset/data/moments.hpp"
#include "sepset/data/rows.hpp"
#include "sepset/kernels/kernels.hpp"
#include "sepset/stats/common/embedding.hpp"
#include "sepset/stats/common/residuals.hpp"
#include "sepset/stats/scores/gaussian_score.hpp"

namespace sepset {
namespace {

double entropy_of(const Column& column) {
  if (!column.is_categorical()) return INFINITY;
  std::vector<std::size_t> counts = count_codes(column.codes, column.levels.size());
  counts.pop_back();
  const auto present = static_cast<double>(column.codes.size() - column.missing);
  double entropy = 0;
  for (const std::size_t count : counts) {
    const double share = static_cast<double>(count) / present;
    entropy -= count > 0 ? share * std::log(share) : 0;
  }
  return entropy;
}

// Half the log of the ratio of the child's generalized variances, without and with the parents.
// `columns` are positions in r: the parents', and then the child's.
double information(const Correlations& r, Nodes columns, std::size_t child_width) {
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

void standardize(std::vector<double>& values) {
  double mean = 0;
  double count = 0;
  for (const double value : values) {
    if (!std::isnan(value)) mean += (value - mean) / ++count;
  }
  double reach = 0;
  for (double& value : values) {
    value = std::isnan(value) ? 0 : value - mean;
    reach = std::max(reach, std::abs(value));
  }
  for (double& value : values) value = reach > 0 ? value / reach : 0;
  values.resize(kernels::padded(values.size()));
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
  for (std::vector<double>& column : columns_) standardize(column);
  presence_.resize(data.size());
  for (const Node v : incomplete_among(all_nodes(data.size()))) {
    presence_[v].resize(kernels::padded(data.rows));
    for (const std::uint32_t r : shared_rows(data, Nodes(&v, 1))) presence_[v][r] = 1;
  }
}

ScoreTraits EmbeddedScore::traits() const {
  return {.breadth = 16, .reads_rows = !all_complete(data_, data_.file_order)};
}

std::vector<Node> EmbeddedScore::columns_of(Nodes nodes) const {
  std::vector<Node> columns;
  for (const Node v : nodes) {
    for (std::size_t c = first_[v]; c < first_[v + 1]; ++c) columns.push_back(static_cast<Node>(c));
  }
  return columns;
}

// Masking the other rows with zeros is several times faster than gathering these.
Correlations EmbeddedScore::on_shared_rows(Nodes columns, Nodes incomplete) const {
  constexpr std::size_t kRows = 256;
  const std::size_t count = columns.size();
  const std::size_t size = (count + 4) / 4 * 4;  // the mask comes after the columns
  thread_local std::vector<double> storage;
  storage.assign(size * kRows + kernels::kPadding, 0.0);
  double* panel = kernels::aligned(storage.data());
  Correlations result{Matrix(size, size), std::vector<double>(count), 0};
  Matrix& sums = result.matrix;
  for (std::size_t start = 0, end = kernels::padded(data_.rows); start < end; start += kRows) {
    const std::size_t length = std::min(kRows, end - start);
    double* mask = panel + count * length;
    const auto put_masked = [&](const std::vector<double>& source, double* target) {
      const double* values = source.data() + start;
#pragma omp simd
      for (std::size_t r = 0; r < length; ++r) target[r] = values[r] * mask[r];
    };
    std::copy_n(presence_[incomplete[0]].data() + start, length, mask);
    for (const Node v : incomplete.subspan(1)) put_masked(presence_[v], mask);
    for (std::size_t i = 0; i < count; ++i) put_masked(columns_[columns[i]], panel + i * length);
    for (std::size_t i = 0; i < size; i += 4) {
      kernels::active()->add_dot_products(panel + i * length, 4, panel, i + 4, length, sums[i],
                                          size);
    }
  }
  const double rows = std::max(sums[count][count], 1.0);
  result.rows = static_cast<std::size_t>(rows);
  for (std::size_t i = 0; i < count; ++i) {
    const double rounding = 1e-10 * sums[i][i];
    for (std::size_t j = 0; j <= i; ++j)
      sums[j][i] = sums[i][j] -= sums[count][i] * sums[count][j] / rows;
    result.deviations[i] = sums[i][i] > rounding ? std::sqrt(sums[i][i]) : 0;
  }
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const double scale = result.deviations[i] * result.deviations[j];
      sums[i][j] = scale > 0 ? sums[i][j] / scale : 0;
    }
  }
  return result;
}

double EmbeddedScore::cost(std::size_t edges, std::size_t coefficients, std::size_t rows) const {
  return static_cast<double>(edges) * edge_cost(penalty_, rows, data_.size()) +
         static_cast<double>(std::max(coefficients, edges) - edges) *
             std::log(static_cast<double>(rows)) / 2;
}

double EmbeddedScore::compute(Node child, Nodes parents, Nodes incomplete) const {
  std::vector<Node> columns = columns_of(parents);
  const std::size_t coefficients = columns.size() * width(child);
  for (const Node c : columns_of(Nodes(&child, 1))) columns.push_back(c);
  Correlations subset;
  if (!incomplete.empty()) {
    subset = on_shared_rows(columns, incomplete);
    std::iota(columns.begin(), columns.end(), 0);
  }
  const Correlations& r = incomplete.empty() ? complete_ : subset;
  if (r.rows < 2 * columns.size()) return NAN;
  double parents_entropy = 0;
  for (const Node v : parents) parents_entropy += entropy_[v];
  return static_cast<double>(r.rows) *
             std::min({information(r, columns, width(child)), entropy_[child], parents_entropy}) -
         cost(parents.size(), coefficients, r.rows);
}

double EmbeddedScore::value(Node child, Nodes parents, Nodes present) const {
  if (parents.empty()) return 0;
  const NodeSet incomplete = incomplete_among(with(unite(parents, present), child));
  return cache_.get(parent_set_hash(child, parents) + rows_hash(incomplete),
                    [&] { return compute(child, parents, incomplete); });
}

void EmbeddedScore::gains(Node child, Nodes parents, Nodes candidates,
                          std::span<double> gains) const {
  const NodeSet old(parents.begin(), parents.end());
  // One regression serves all complete numbers as the parents of a complete number.
  const auto is_plain = [&](Node v) { return !data_.is_categorical(v) && data_.is_complete(v); };
  const std::vector<Node> given = columns_of(parents);
  const bool shares =
      is_plain(child) && all_complete(data_, parents) && 2 * (given.size() + 2) <= data_.rows;
  std::vector<Node> plain;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (shares && is_plain(candidates[i])) {
      plain.push_back(static_cast<Node>(first_[candidates[i]]));
      places.push_back(i);
    } else {
      gains[i] = value(child, with(old, candidates[i]), {}) -
                 value(child, parents, candidates.subspan(i, 1));
    }
  }
  if (plain.empty()) return;
  const double needed =
      value(child, parents, {}) + cost(parents.size() + 1, given.size() + 1, data_.rows);
  const Residuals residuals(complete_, static_cast<Node>(first_[child]), given, plain);
  for (std::size_t k = 0; k < plain.size(); ++k) {
    gains[places[k]] =
        -0.5 * static_cast<double>(data_.rows) * std::log(residuals.x_variance_given(k)) - needed;
  }
}

}  // namespace sepset
