#include "sepset/io/tables/matrix_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <span>

#include "sepset/base/words.hpp"
#include "sepset/data/cells.hpp"
#include "sepset/io/tables/covariance.hpp"

namespace sepset {
namespace {

constexpr std::size_t kLeastUnnamedSize = 3;  // smaller tables are symmetric by chance
constexpr double kMostAsymmetry = 0.005;      // on the scale of correlations

// A view of a table for which `may_be_matrix` holds.
class SquareTable {
 public:
  explicit SquareTable(const Table& table)
      : columns_(std::span(table.columns).last(table.rows)), rows_(table.rows) {
    std::iota(rows_.begin(), rows_.end(), 0);
    std::vector<std::string> names = table.row_names;
    has_extra_column_ = table.columns.size() > table.rows;
    if (has_extra_column_) {
      const TableColumn& first = table.columns[0];
      names.clear();
      for (const Level code : first.codes)
        names.push_back(code < first.labels.size() ? first.labels[code] : "");
    }
    align(names);
  }

  std::size_t size() const { return rows_.size(); }
  const std::string& name(std::size_t i) const { return columns_[i].name; }
  bool has_named_rows() const { return named_; }
  bool has_stray_column() const { return has_extra_column_ && !named_; }

  // An empty cell takes its mirror image. NaN if there is no number.
  double operator()(std::size_t i, std::size_t j) const {
    return cell(i, j).value_or(cell(j, i).value_or(NAN));
  }

 private:
  void align(const std::vector<std::string>& names) {
    std::map<std::string_view, std::size_t> positions;
    for (const std::string& each : names) positions.emplace(each, positions.size());
    const auto has_row = [&](const TableColumn& column) { return positions.contains(column.name); };
    named_ = names.size() == size() && positions.size() == size() &&
             std::ranges::all_of(columns_, has_row);
    for (std::size_t i = 0; named_ && i < size(); ++i) rows_[i] = positions[name(i)];
  }

  std::optional<double> cell(std::size_t i, std::size_t j) const {
    const TableColumn& column = columns_[j];
    const std::size_t row = rows_[i];
    if (row < column.values.size())
      return std::isnan(column.values[row]) ? std::nullopt : std::optional(column.values[row]);
    if (row >= column.codes.size()) return NAN;
    const Level code = column.codes[row];
    if (code >= column.labels.size() || MissingMarkers{}.matches(column.labels[code]))
      return std::nullopt;
    return parse_number(column.labels[code]).value_or(NAN);
  }

  std::span<const TableColumn> columns_;
  std::vector<std::size_t> rows_;  // the row that belongs to each column
  bool has_extra_column_ = false;
  bool named_ = false;
};

// Symmetric, with a positive diagonal. A constant column has NaN for its correlations, so missing
// entries are no evidence where the names show the rest.
bool looks_like_matrix(const SquareTable& square) {
  const bool named = square.has_named_rows();
  if (square.has_stray_column() || square.size() < (named ? 2 : kLeastUnnamedSize)) return false;
  bool varies = false;
  for (std::size_t i = 0; i < square.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double scale = std::sqrt(square(i, i)) * std::sqrt(square(j, j));
      if (named && (std::isnan(square(i, j)) || square(i, j) == 0) && !(scale > 0)) continue;
      const bool fits = std::abs(square(i, j) - square(j, i)) <= kMostAsymmetry * scale &&
                        std::abs(square(i, j)) <= (1 + kMostAsymmetry) * scale;
      if (!fits) return false;
      varies =
          varies || (scale > 0 && square(i, j) != square(i, i) && (named || square(i, j) != 0));
    }
  }
  return varies;
}

}  // namespace

bool may_be_matrix(const Table& table) {
  return table.rows > 0 &&
         (table.columns.size() == table.rows || table.columns.size() == table.rows + 1);
}

void require_rows_of_data(const Table& table) {
  if (!may_be_matrix(table)) return;
  const SquareTable square(table);
  if (!looks_like_matrix(square)) return;
  bool correlations = true;
  for (std::size_t i = 0; i < square.size(); ++i)
    correlations = correlations && !(std::abs(square(i, i) - 1) > kMostAsymmetry);
  fail(
      "this is a {} matrix, not rows of data; give the number of rows that it was computed from "
      "with --sample-size",
      correlations ? "correlation" : "covariance");
}

GivenCovariance matrix_of(const Table& table, std::size_t sample_size) {
  if (!may_be_matrix(table) || SquareTable(table).has_stray_column()) {
    fail("--sample-size is for a covariance or correlation matrix, but this table has {} and {}",
         counted(table.rows, "row"), counted(table.columns.size(), "column"));
  }
  const SquareTable square(table);
  GivenCovariance given;
  given.rows = sample_size;
  for (std::size_t i = 0; i < square.size(); ++i) {
    given.names.push_back(square.name(i));
    for (std::size_t j = 0; j < square.size(); ++j) {
      given.entries.push_back(square(i, j));
      given.rounding.push_back(rounding_of(fmt::format("{}", given.entries.back())));
    }
  }
  return given;
}

}  // namespace sepset
