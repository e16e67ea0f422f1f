// The inner loops of counting and of correlation. Highway compiles each for several instruction
// sets, and takes the widest that the machine has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sepset::kernels {

using Word = std::uint64_t;

/// Lengths are padded with zeros to whole cache lines.
template <class Item>
inline constexpr std::size_t kItemsInALine = 64 / sizeof(Item);
inline constexpr std::size_t kPadding = kItemsInALine<Word>;

template <class Item = Word>
constexpr std::size_t padded(std::size_t count) {
  return (count + kItemsInALine<Item> - 1) / kItemsInALine<Item> * kItemsInALine<Item>;
}

/// The first cache line in a buffer that has one to spare. Kernels are faster there.
template <class Item>
Item* aligned(Item* items) {
  return items + (-reinterpret_cast<std::uintptr_t>(items) / sizeof(Item)) % kItemsInALine<Item>;
}

/// One variable's part in the number of a table's cell.
struct Digit {
  const std::uint16_t* codes;
  std::uint32_t place;
};

/// The kernels for one instruction set.
struct Target {
  const char* name;  ///< Such as "AVX2".
  /// About how many bitmaps `count_overlaps` reads in the time of one count by rows.
  std::size_t bitmaps_per_row_pass;

  /// out = a & b. Returns the number of bits set.
  std::uint32_t (*intersect_bits)(const Word* a, const Word* b, Word* out, std::size_t words);
  /// counts[i] += the number of bits set in both `mask` and bitmaps[i], which is read from
  /// `offset`.
  void (*count_overlaps)(const Word* mask, std::span<const Word* const> bitmaps, std::size_t offset,
                         std::size_t words, std::uint32_t* counts);
  /// Sets bit r of `out` where codes[r] == level. `out` must be zero.
  void (*mark_level)(std::span<const std::uint16_t> codes, std::uint16_t level, Word* out);
  /// cells[r] = the sum of codes[offset + r] * place over the digits.
  void (*number_cells)(std::span<const Digit> digits, std::size_t offset,
                       std::span<std::uint32_t> cells);
  /// The same, three times as fast, where the sums fit.
  void (*number_few_cells)(std::span<const Digit> digits, std::size_t offset,
                           std::span<std::uint16_t> cells);
  /// out[i * stride + j] += the dot product of rows i of `a` and j of `b`. Rows have `length`
  /// items, and the numbers of rows are multiples of four.
  void (*add_dot_products)(const double* a, std::size_t a_rows, const double* b, std::size_t b_rows,
                           std::size_t length, double* out, std::size_t stride);
  /// The same in single precision, in less than half the time.
  void (*add_rough_dot_products)(const float* a, std::size_t a_rows, const float* b,
                                 std::size_t b_rows, std::size_t length, double* out,
                                 std::size_t stride);
  /// out = the sum of weights[i] * row i, for rows of `width` items that lie `stride` apart. `out`
  /// may be one of them.
  void (*combine_rows)(const double* rows, std::size_t width, std::size_t stride,
                       std::span<const double> weights, double* out);
  /// A Cholesky factorization by rows. Row i holds the covariances of variable i with `width`
  /// variables, of which it is the i-th. From there on, they become those of what the earlier
  /// variables leave of it, standardized, or zero if that is a variance of at most `least`. Their
  /// squares are subtracted from `rest`, unless that is null.
  void (*factor_rows)(double* rows, std::size_t count, std::size_t width, double least,
                      double* rest);
  /// out[i][j] = square[i][j] - the sum of row[i] * row[j], over `count` rows that lie `stride`
  /// apart. Both matrices have `size` padded rows, and may be the same.
  void (*subtract_products)(const double* square, std::size_t size, const double* rows,
                            std::size_t count, std::size_t stride, double* out);
};

/// Those that this machine can run, from the widest to the portable one.
std::vector<const Target*> supported_targets();

/// The one in use: the widest, unless the variable SEPSET_KERNELS names another, or a test
/// assigns one.
const Target*& active();

}  // namespace sepset::kernels
