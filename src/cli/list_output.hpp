// Lists may be too long to hold in memory, so they are written item by item.
#pragma once

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "sepset/api/list.hpp"
#include "sepset/api/output.hpp"

namespace sepset::cli {

/// Returns the number of items. In JSON that is the last key, `count`. Nothing is written before
/// the first item, so the list may still refuse.
template <class Item>
std::size_t write_list(const Invocation& call, const api::List<Item>& list) {
  api::require_text_file(call.output());
  const bool json = call.wants_json();
  std::string opening = list.head.dump();
  opening.back() = ',';
  opening += fmt::format("\"{}\":[", list.key);
  std::size_t count = 0;
  write_file(call.output(), [&](const Sink& sink) {
    const auto write = [&](const Item& item) {
      if (json) sink(count == 0 ? std::string_view(opening) : ",");
      sink(json ? list.json(list.names, item).dump() : list.text(list.names, item));
      ++count;
    };
    list.for_each(write, call.context());
    clear_progress();
    if (json) sink(fmt::format("{}],\"count\":{}}}\n", count == 0 ? opening : "", count));
  });
  return count;
}

}  // namespace sepset::cli
