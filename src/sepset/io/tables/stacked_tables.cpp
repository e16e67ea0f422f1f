#include "sepset/io/tables/stacked_tables.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "sepset/base/words.hpp"
#include "sepset/data/dates.hpp"
#include "sepset/data/markers.hpp"
#include "sepset/io/tables/memory_columns.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

// One column, as each of the tables has it.
using ColumnPieces = std::vector<TableColumn>;

void require_same_columns(const Names& one, const Names& other, const std::string& one_name,
                          const std::string& other_name) {
  std::vector<std::string> faults;
  const auto compare = [&](const Names& has, const Names& lacks, const std::string& name) {
    std::vector<std::string> only = has.all();
    std::erase_if(only, [&](const std::string& column) { return lacks.find(column).has_value(); });
    if (!only.empty()) faults.push_back(fmt::format("only {} has {}", name, listing(only)));
  };
  compare(one, other, one_name);
  compare(other, one, other_name);
  if (!faults.empty())
    fail("several tables must have the same columns, but {}", join(faults, ", and "));
}

// Labels that all spell numbers become values.
void labels_to_values(TableColumn& piece, const MissingMarkers& missing) {
  if (piece.codes.empty() || piece.has_declared_levels()) return;
  std::vector<double> by_code;
  for (const std::string& label : piece.labels) {
    const std::optional<double> value = parse_number(label);
    if (!value && !missing.matches(label)) return;
    if (!value) note_marker(label, piece.markers_met);
    by_code.push_back(value.value_or(NAN));
  }
  by_code.push_back(NAN);
  for (const Level code : piece.codes) piece.values.push_back(by_code[code]);
  piece.codes.clear();
}

Declared common_declaration(const ColumnPieces& pieces) {
  const auto same_order = [&](const TableColumn& piece) {
    return piece.declared == Declared::ordered && piece.labels == pieces[0].labels;
  };
  if (std::ranges::all_of(pieces, same_order)) return Declared::ordered;
  return std::ranges::all_of(pieces, &TableColumn::has_declared_levels) ? Declared::categories
                                                                        : Declared::nothing;
}

// Gives each row of every piece its text. The result points into the pieces.
std::vector<std::string_view> text_of_pieces(ColumnPieces& pieces) {
  std::vector<std::string_view> cells;
  for (TableColumn& piece : pieces) {
    if (piece.cells.empty()) {
      const bool dates = piece.declared == Declared::dates;
      for (const double x : piece.values)
        piece.cells.push_back(std::isnan(x) ? "" : (dates ? spell_days(x) : fmt::format("{}", x)));
    }
    cells.insert(cells.end(), piece.cells.begin(), piece.cells.end());
    for (const Level code : piece.codes)
      cells.push_back(code < piece.labels.size() ? piece.labels[code] : std::string_view());
  }
  return cells;
}

// Returns false, and leaves the column incomplete, past the limit on labels.
bool stack_labels(const ColumnPieces& pieces, TableColumn& column) {
  std::unordered_map<std::string_view, Level> known;
  const auto code_of = [&](std::string_view label) {
    const auto [entry, fresh] = known.try_emplace(label, static_cast<Level>(known.size()));
    if (fresh) column.labels.emplace_back(label);
    return entry->second;
  };
  for (const TableColumn& piece : pieces) {
    std::vector<Level> recoded;
    recoded.reserve(piece.labels.size() + 1);
    for (const std::string& label : piece.labels) recoded.push_back(code_of(label));
    recoded.push_back(code_of(""));
    for (const Level code : piece.codes) column.codes.push_back(recoded[code]);
    for (const std::string& cell : piece.cells) column.codes.push_back(code_of(cell));
    if (known.size() > kMostLevels) return false;
  }
  return true;
}

TableColumn stack_column(ColumnPieces pieces, const std::vector<TablePart>& parts,
                         const MissingMarkers& missing) {
  TableColumn column;
  column.name = pieces[0].name;
  const auto has_values = [](const TableColumn& piece) {
    return !piece.values.empty() && piece.cells.empty();
  };
  const bool some_values = std::ranges::any_of(pieces, has_values);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    TableColumn& piece = pieces[i];
    require_labelled_codes(piece);
    if (some_values) labels_to_values(piece, missing);
    for (const std::string& marker : piece.markers_met) note_marker(marker, column.markers_met);
    if (!piece.codes.empty() || !piece.values.empty() || !piece.cells.empty()) continue;
    // It was not read, or had too many labels to be kept.
    if (piece.overflow) piece.overflow->row += parts[i].first_row;
    return std::move(piece);
  }
  const auto like_first = [&](const TableColumn& piece) {
    return has_values(piece) && piece.declared == pieces[0].declared;
  };
  if (std::ranges::all_of(pieces, like_first)) {
    column.declared = pieces[0].declared;
    for (const TableColumn& piece : pieces)
      column.values.insert(column.values.end(), piece.values.begin(), piece.values.end());
    return column;
  }
  column.declared = common_declaration(pieces);
  const std::vector<std::string_view> cells = text_of_pieces(pieces);
  if (stack_labels(pieces, column)) return column;
  column.labels.clear();
  column.codes.clear();
  take_many_labels(cells, missing, column);
  return column;
}

}  // namespace

Table stack_tables(std::vector<Table> tables, const std::vector<std::string>& names,
                   const MissingMarkers& missing) {
  Table stacked;
  std::vector<std::string> first_header;
  Names columns;
  std::vector<ColumnPieces> pieces;  // by position in `columns`
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Table& table = tables[i];
    if (table.rows == 0) fail("{} has no rows of data", names[i]);
    std::vector<std::string> header;
    header.reserve(table.columns.size());
    for (const TableColumn& column : table.columns) header.push_back(column.name);
    if (i == 0) {
      first_header = header;
      columns = Names(header);
      pieces.resize(header.size());
    }
    require_same_columns(columns, Names(header), names[0], names[i]);
    for (TableColumn& column : table.columns) {
      if (!column.codes.empty() || !column.values.empty()) require_rows(column, table.rows);
      pieces[columns.at(column.name)].push_back(std::move(column));
    }
    stacked.parts.push_back({names[i], stacked.rows});
    stacked.rows += table.rows;
    for (std::string& note : table.notes) {
      if (std::ranges::count(stacked.notes, note) == 0) stacked.notes.push_back(std::move(note));
    }
  }
  const ColumnMarkers markers(missing, first_header);
  for (const std::string& name : first_header) {
    throw_if_cancelled();
    stacked.columns.push_back(
        stack_column(std::move(pieces[columns.at(name)]), stacked.parts, markers.of(name)));
  }
  return stacked;
}

}  // namespace sepset
