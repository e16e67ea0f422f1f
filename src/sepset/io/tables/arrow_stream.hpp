// Receives columns through Arrow's C stream interface, which Polars, pyarrow, DuckDB and R's
// nanoarrow all offer. It needs no Arrow library, and copies no cell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sepset::arrow {

// These three have the layout that the interface fixes for ArrowSchema, ArrowArray and
// ArrowArrayStream. Whoever holds one calls its `release`, unless that is null.

struct Schema {
  static constexpr std::int64_t kOrderedDictionary = 1;  ///< Among the flags.

  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t child_count;
  Schema** children;
  Schema* dictionary;
  void (*release)(Schema*);
  void* producer_data;
};

struct Array {
  std::int64_t length;
  std::int64_t null_count;  ///< -1 if unknown.
  std::int64_t offset;
  std::int64_t buffer_count;
  std::int64_t child_count;
  const void** buffers;
  Array** children;
  Array* dictionary;
  void (*release)(Array*);
  void* producer_data;
};

struct Stream {
  int (*get_schema)(Stream*, Schema*);
  int (*get_next)(Stream*, Array*);
  const char* (*get_last_error)(Stream*);
  void (*release)(Stream*);
  void* producer_data;
};

/// Some rows of an array.
struct Slice {
  const Array* array;
  std::size_t start;  ///< In the array's buffers: its own offset is included.
  std::size_t rows;
  const Array* table = nullptr;  ///< The batch that the array is a column of. Its rows may be null.
};

/// A column as the stream gave it. Copies share its memory, and keep it alive.
struct Series {
  std::string name;
  const Schema* schema = nullptr;
  std::vector<Slice> slices;
  std::size_t rows = 0;
  std::shared_ptr<const void> owner;
};

/// Reads a stream of one column to its end. The caller still releases the stream.
Series receive_column(Stream& stream);

/// The same for a stream of record batches. Throws if it has a single column in their place.
std::vector<Series> receive_table(Stream& stream);

}  // namespace sepset::arrow
