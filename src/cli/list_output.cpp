#include "cli/list_output.hpp"

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"

namespace sepset::cli {
namespace {

constexpr std::size_t kItemsPerCheck = 256;

struct ListIsFull : std::exception {};

void produce_until_full(const std::function<void(const Sink&)>& produce, const Sink& add) {
  try {
    produce(add);
  } catch (const ListIsFull&) {
    return;
  }
}

}  // namespace

std::size_t write_list(const Invocation& call, const nlohmann::ordered_json& head,
                       const std::string& key, const std::function<void(const Sink&)>& produce) {
  const bool json = call.wants_json();
  std::string opening = head.empty() ? "{" : head.dump();
  if (!head.empty()) opening.back() = ',';
  opening += fmt::format("\"{}\":[", key);
  std::size_t count = 0;
  call.write(call.text_output(), [&](const Sink& sink) {
    produce_until_full(produce, [&](std::string_view item) {
      if (count % kItemsPerCheck == 0) call.context().throw_if_stopped();
      if (json) sink(count == 0 ? std::string_view(opening) : ",");
      sink(item);
      if (++count == call.host().most_items) throw ListIsFull();
    });
    clear_progress();
    if (json) sink(fmt::format("{}],\"count\":{}}}\n", count == 0 ? opening : "", count));
  });
  return count;
}

}  // namespace sepset::cli
