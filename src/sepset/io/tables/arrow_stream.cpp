#include "sepset/io/tables/arrow_stream.hpp"

#include <deque>
#include <string_view>

#include "sepset/base/error.hpp"

namespace sepset::arrow {
namespace {

template <class Part>
struct Released : Part {
  Released() : Part{} {}
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  ~Released() {
    if (this->release != nullptr) this->release(this);
  }
};

struct Received {
  Released<Schema> schema;
  std::deque<Released<Array>> arrays;
};

void require_success(Stream& stream, int status) {
  if (status == 0) return;
  const char* cause = stream.get_last_error(&stream);
  fail("the Arrow stream failed: {}", cause == nullptr ? "it gives no cause" : cause);
}

std::string name_of(const Schema& schema) { return schema.name == nullptr ? "" : schema.name; }

}  // namespace

Series receive_column(Stream& stream) {
  if (stream.release == nullptr) fail("the Arrow stream has already been read");
  const auto received = std::make_shared<Received>();
  require_success(stream, stream.get_schema(&stream, &received->schema));
  Series series{name_of(received->schema), &received->schema, {}, 0, received};
  for (;;) {
    Array& array = received->arrays.emplace_back();
    require_success(stream, stream.get_next(&stream, &array));
    if (array.release == nullptr) return series;
    if (array.length == 0) continue;
    series.slices.push_back(
        {&array, static_cast<std::size_t>(array.offset), static_cast<std::size_t>(array.length)});
    series.rows += series.slices.back().rows;
  }
}

std::vector<Series> receive_table(Stream& stream) {
  const Series whole = receive_column(stream);
  if (std::string_view(whole.schema->format) != "+s")
    fail("the Arrow data are a single column; give a table");
  std::vector<Series> columns;
  for (std::int64_t i = 0; i < whole.schema->child_count; ++i) {
    const Schema* schema = whole.schema->children[i];
    Series column{name_of(*schema), schema, {}, whole.rows, whole.owner};
    for (const Slice& batch : whole.slices) {
      const Array* array = batch.array->children[i];
      column.slices.push_back(
          {array, batch.start + static_cast<std::size_t>(array->offset), batch.rows, batch.array});
    }
    columns.push_back(std::move(column));
  }
  return columns;
}

}  // namespace sepset::arrow
