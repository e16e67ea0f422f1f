// Earlier values as columns of their own: `X:1` to `X:K`, as graph/time_slices.hpp names them.
//
// A row stays if the K steps before it are in the table, in its own group. So each start of a group
// and each gap in time costs K rows. A missing cell costs none: it is missing in the lags too. A
// column that never changes within a group gets no lags.
//
// Cost: linear in the cells of the result.
#pragma once

#include "sepset/data/summary.hpp"
#include "sepset/graph/time_slices.hpp"

namespace sepset {

/// Columns times (lags + 1), and that times the rows.
inline constexpr std::size_t kMostLaggedColumns = 30'000;
inline constexpr std::size_t kMostLaggedCells = 500'000'000;

/// The columns of `header` that these names need: X for `X:1`. Unknown names stay as they are.
std::vector<std::string> columns_behind(std::vector<std::string> needed, const Names& header);

/// Throws if a needed name is that of a lag beyond `lags`, or of both a lag and a column.
void require_needed_lags(const std::vector<std::string>& needed, const Names& header,
                         std::size_t lags);

/// Also of some columns of data with lags, as far as they have a variable and its first lag.
TimeSlices time_slices_in(const Dataset& data);

/// Adds the lags that `row_facts.lags` asks for, if any, a step for each row, and a note to the
/// summary. Throws past a limit, if a lag's name is taken, and if too few rows are left.
void add_lags(LoadedData& loaded);

}  // namespace sepset
