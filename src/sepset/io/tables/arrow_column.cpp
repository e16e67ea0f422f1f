#include "sepset/io/tables/arrow_column.hpp"

#include <bit>
#include <cmath>
#include <deque>
#include <unordered_map>

#include "sepset/base/words.hpp"
#include "sepset/data/dates.hpp"
#include "sepset/io/tables/cell_dictionary.hpp"
#include "sepset/io/tables/memory_columns.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::arrow {
namespace {

constexpr double kSecondsInDay = 86400;

// `CellDictionary` reads so many bytes from the start of a cell.
constexpr std::size_t kOverread = 16;
constexpr std::array<char, kOverread> kEmptyCell = {};

template <class T>
const T* buffer(const Slice& slice, std::size_t index) {
  return static_cast<const T*>(slice.array->buffers[index]);
}

bool bit(const void* bits, std::size_t index) {
  return (static_cast<const std::uint8_t*>(bits)[index / 8] >> index % 8 & 1) != 0;
}

bool has_nulls(const Array* array) {
  return array != nullptr && array->null_count != 0 && array->buffers[0] != nullptr;
}

bool is_null(const Slice& slice, std::size_t row) {
  return (has_nulls(slice.array) && !bit(slice.array->buffers[0], slice.start + row)) ||
         (has_nulls(slice.table) && !bit(slice.table->buffers[0], slice.table->offset + row));
}

void blank_nulls(const Series& series, TableColumn& column) {
  std::size_t first = 0;
  for (const Slice& slice : series.slices) {
    const bool any = has_nulls(slice.array) || has_nulls(slice.table);
    for (std::size_t row = 0; any && row < slice.rows; ++row) {
      if (!is_null(slice, row)) continue;
      if (column.codes.empty()) {
        column.values[first + row] = NAN;
      } else {
        column.codes[first + row] = static_cast<Level>(column.labels.size());
      }
    }
    first += slice.rows;
  }
}

// Calls use(T{}) with the type that a format stands for. Returns whether it is a whole number.
template <class Use>
bool with_integer_type(std::string_view format, Use&& use) {
  const auto attempt = [&](std::string_view letter, auto zero) {
    if (format == letter) use(zero);
    return format == letter;
  };
  return attempt("c", std::int8_t{}) || attempt("C", std::uint8_t{}) ||
         attempt("s", std::int16_t{}) || attempt("S", std::uint16_t{}) ||
         attempt("i", std::int32_t{}) || attempt("I", std::uint32_t{}) ||
         attempt("l", std::int64_t{}) || attempt("L", std::uint64_t{});
}

template <class T>
std::vector<StridedCells<T>> stretches(const Series& series) {
  std::vector<StridedCells<T>> all;
  all.reserve(series.slices.size());
  for (const Slice& slice : series.slices)
    all.push_back({buffer<T>(slice, 1) + slice.start, 1, slice.rows});
  return all;
}

void take_half_floats(const Series& series, TableColumn& column) {
  take_values(stretches<std::uint16_t>(series), series.rows, column);
  for (double& value : column.values) {
    const int bits = static_cast<int>(value);
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    value = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) value = fraction == 0 ? HUGE_VAL : NAN;
    if (bits >> 15 != 0) value = -value;
  }
}

// Whole numbers of any width, in two's complement, over a power of ten.
void take_wide_numbers(const Series& series, std::size_t bits, double scale, bool is_signed,
                       TableColumn& column) {
  const std::size_t words = bits / 32;
  const double power = std::pow(10.0, std::abs(scale));
  for (const Slice& slice : series.slices) {
    for (std::size_t row = 0; row < slice.rows; ++row) {
      const std::uint32_t* cell = buffer<std::uint32_t>(slice, 1) + (slice.start + row) * words;
      const auto word = [&](std::size_t i) {  // the highest first
        return cell[std::endian::native == std::endian::little ? words - 1 - i : i];
      };
      const bool negative = is_signed && word(0) >> 31 != 0;
      double value = 0;
      for (std::size_t i = 0; i < words; ++i)
        value = value * 0x1p32 + (negative ? ~word(i) : word(i));
      if (negative) value = -value - 1;
      column.values.push_back(scale < 0 ? value * power : value / power);
    }
  }
}

// The format is `d:PRECISION,SCALE`, with `,BITS` unless those are 128.
void take_decimals(const Series& series, std::string_view format, TableColumn& column) {
  const std::string_view rest = format.substr(format.find(',') + 1);
  const std::size_t comma = rest.find(',');
  const double bits =
      comma == std::string_view::npos ? 128 : parse_number(rest.substr(comma + 1)).value_or(128);
  take_wide_numbers(series, static_cast<std::size_t>(bits),
                    parse_number(rest.substr(0, comma)).value_or(0), true, column);
}

// The format is `t`, then `d` for a date, `t` for a time, `s` for a timestamp or `D` for a
// duration, then the unit.
void take_times(const Series& series, std::string_view format, TableColumn& column) {
  const char what = format[1];
  const char unit = format[2];
  if (unit == 'D' || (what == 't' && (unit == 's' || unit == 'm'))) {
    take_values(stretches<std::int32_t>(series), series.rows, column);
  } else {
    take_values(stretches<std::int64_t>(series), series.rows, column);
  }
  if (what != 'D') column.declared = Declared::dates;
  if (unit == 'D') return;
  const double in_second = std::pow(1000.0, std::string_view("smun").find(unit));
  const double divisor = what == 'D' ? in_second : in_second * kSecondsInDay;
  for (double& value : column.values) value /= divisor;
}

void take_booleans(const Series& series, TableColumn& column) {
  column.labels = {"False", "True"};
  column.codes.reserve(series.rows);
  for (const Slice& slice : series.slices) {
    append_cells(column.codes, slice.rows,
                 [&](std::size_t row) { return bit(slice.array->buffers[1], slice.start + row); });
  }
}

// Returns false if the type is none of those that have cells of one width.
bool take_fixed_width(const Series& series, TableColumn& column) {
  const std::string_view format = series.schema->format;
  const auto take = [&]<class T>(T) { take_numbers(stretches<T>(series), series.rows, column); };
  if (format == "n") {
    column.values.assign(series.rows, NAN);
    return true;
  }
  if (format == "g") {
    take(double{});
  } else if (format == "f") {
    take(float{});
  } else if (format == "e") {
    take_half_floats(series, column);
  } else if (format == "b") {
    take_booleans(series, column);
  } else if (format.starts_with("d:")) {
    take_decimals(series, format, column);
  } else if (format == "_pli128" || format == "_plu128") {  // Polars' own
    take_wide_numbers(series, 128, 0, format == "_pli128", column);
  } else if (format.size() >= 3 && format[0] == 't' && format[1] != 'i') {
    take_times(series, format, column);
  } else if (!with_integer_type(format, take)) {
    return false;
  }
  blank_nulls(series, column);
  return true;
}

// These call use(cell, room) for each row, where `room` bytes may be read from the cell's start.

template <class Offset, class Use>
void for_each_string(const Slice& slice, Use& use) {
  const Offset* offsets = buffer<Offset>(slice, 1) + slice.start;
  const char* text = buffer<char>(slice, 2);
  const bool nulls = has_nulls(slice.array) || has_nulls(slice.table);
  for (std::size_t row = 0; row < slice.rows; ++row) {
    const auto size = static_cast<std::size_t>(offsets[row + 1] - offsets[row]);
    if (size == 0 || (nulls && is_null(slice, row))) {
      use(std::string_view(kEmptyCell.data(), 0), kOverread);
    } else {
      use(std::string_view(text + offsets[row], size),
          static_cast<std::size_t>(offsets[slice.rows] - offsets[row]));
    }
  }
}

// A view is four numbers: the size, then the text itself if it fits, or else its first bytes, its
// buffer and its offset there.
template <class Use>
void for_each_view(const Slice& slice, Use& use) {
  constexpr std::size_t kInlineBytes = 12;
  const bool nulls = has_nulls(slice.array) || has_nulls(slice.table);
  for (std::size_t row = 0; row < slice.rows; ++row) {
    const std::uint32_t* view = buffer<std::uint32_t>(slice, 1) + 4 * (slice.start + row);
    const std::size_t size = view[0];
    if (nulls && is_null(slice, row)) {
      use(std::string_view(kEmptyCell.data(), 0), kOverread);
    } else if (size <= kInlineBytes) {
      use(std::string_view(reinterpret_cast<const char*>(view + 1), size),
          row + 1 < slice.rows ? kOverread : kInlineBytes);
    } else {
      use(std::string_view(buffer<char>(slice, 2 + std::size_t{view[2]}) + view[3], size), size);
    }
  }
}

bool is_text(std::string_view format) {
  return format == "u" || format == "U" || format == "vu" || format == "z" || format == "Z" ||
         format == "vz";
}

template <class Use>
void for_each_text(const Series& series, Use&& use) {
  const char layout = series.schema->format[0];
  for (const Slice& slice : series.slices) {
    if (layout == 'v') {
      for_each_view(slice, use);
    } else if (layout == 'u' || layout == 'z') {
      for_each_string<std::int32_t>(slice, use);
    } else {
      for_each_string<std::int64_t>(slice, use);
    }
  }
}

// Binary columns may hold anything.
void require_text(const Series& series, std::string_view cell) {
  if (cell.find('\0') != std::string_view::npos)
    fail("column '{}' has a zero byte in its text; remove it", series.name);
  if (!lowercase(series.schema->format).ends_with('z')) return;
  try {
    to_utf8(cell);
  } catch (const Error&) {
    fail("column '{}' has bytes that are not UTF-8 text; decode them, or drop it", series.name);
  }
}

void take_text(const Series& series, const MissingMarkers& missing, TableColumn& column) {
  CellDictionary dictionary;
  std::unordered_map<std::string_view, std::string> padded;
  std::vector<Level> codes;
  resize_on_huge_pages(codes, series.rows);
  Level* code = codes.data();
  for_each_text(series, [&](std::string_view cell, std::size_t room) {
    if (room < kOverread) {
      const auto [copy, fresh] = padded.try_emplace(cell, cell);
      if (fresh) copy->second.append(kOverread, '\0');
      cell = {copy->second.data(), cell.size()};
    }
    *code++ = dictionary.code(cell);
  });
  if (dictionary.overflowed()) {
    std::vector<std::string_view> cells;
    for_each_text(series, [&](std::string_view cell, std::size_t) { cells.push_back(cell); });
    return take_many_labels(cells, missing, column);
  }
  column.codes = std::move(codes);
  for (const std::string_view cell : dictionary.cells()) {
    require_text(series, cell);
    column.labels.emplace_back(trim(cell));
  }
}

[[noreturn]] void refuse_type(const Series& series) {
  fail("column '{}' holds neither numbers nor categories (its Arrow format is '{}'); drop it",
       series.name, series.schema->format);
}

// The entries of a dictionary as labels. A null is the empty label, which is missing.
std::vector<std::string> dictionary_labels(const Series& series, const Array& array) {
  Series entries{
      series.name, series.schema->dictionary, {}, static_cast<std::size_t>(array.length), nullptr};
  if (entries.rows > 0)
    entries.slices.push_back({&array, static_cast<std::size_t>(array.offset), entries.rows});
  std::vector<std::string> labels;
  if (is_text(entries.schema->format)) {
    for_each_text(entries, [&](std::string_view cell, std::size_t) {
      require_text(entries, cell);
      labels.emplace_back(cell);
    });
    return labels;
  }
  TableColumn column;
  if (!take_fixed_width(entries, column)) refuse_type(entries);
  column.labels.emplace_back();
  for (const Level code : column.codes) labels.push_back(column.labels[code]);
  for (const double value : column.values) {
    labels.emplace_back();
    if (std::isnan(value)) continue;
    labels.back() =
        column.declared == Declared::dates ? spell_days(value) : fmt::format("{}", value);
  }
  return labels;
}

// The labels of all slices, each of which may have a dictionary of its own.
class JointDictionary {
 public:
  // The position of each entry among the joint labels.
  std::vector<std::uint32_t> add(std::vector<std::string> entries) {
    std::vector<std::uint32_t> positions;
    for (std::string& entry : entries) {
      auto known = positions_.find(entry);
      if (known == positions_.end()) {
        labels_.push_back(std::move(entry));
        known =
            positions_.emplace(labels_.back(), static_cast<std::uint32_t>(positions_.size())).first;
      }
      positions.push_back(known->second);
    }
    return positions;
  }

  const std::deque<std::string>& labels() const { return labels_; }

 private:
  std::deque<std::string> labels_;
  std::unordered_map<std::string_view, std::uint32_t> positions_;
};

void take_dictionary(const Series& series, const MissingMarkers& missing, TableColumn& column) {
  const bool ordered = (series.schema->flags & Schema::kOrderedDictionary) != 0;
  column.declared = ordered ? Declared::ordered : Declared::categories;
  JointDictionary joint;
  const std::uint32_t absent = joint.add({""})[0];
  std::vector<std::uint32_t> cells;
  cells.reserve(series.rows);
  for (const Slice& slice : series.slices) {
    const std::vector<std::uint32_t> positions =
        joint.add(dictionary_labels(series, *slice.array->dictionary));
    const bool nulls = has_nulls(slice.array) || has_nulls(slice.table);
    const bool known = with_integer_type(series.schema->format, [&]<class T>(T) {
      const T* indices = buffer<T>(slice, 1) + slice.start;
      for (std::size_t row = 0; row < slice.rows; ++row) {
        const std::size_t index = static_cast<std::make_unsigned_t<T>>(indices[row]);
        const bool present = index < positions.size() && !(nulls && is_null(slice, row));
        cells.push_back(present ? positions[index] : absent);
      }
    });
    if (!known) refuse_type(series);
  }
  if (joint.labels().size() > kMostLevels) {
    std::vector<std::string_view> texts;
    texts.reserve(cells.size());
    for (const std::uint32_t cell : cells) texts.emplace_back(joint.labels()[cell]);
    return take_many_labels(texts, missing, column);
  }
  column.labels.assign(joint.labels().begin(), joint.labels().end());
  column.codes.assign(cells.begin(), cells.end());
}

}  // namespace

TableColumn table_column(const Series& series, const MissingMarkers& missing) {
  TableColumn column;
  column.name = series.name;
  if (series.schema->dictionary != nullptr) {
    take_dictionary(series, missing, column);
  } else if (is_text(series.schema->format)) {
    take_text(series, missing, column);
  } else if (!take_fixed_width(series, column)) {
    refuse_type(series);
  }
  return column;
}

}  // namespace sepset::arrow
