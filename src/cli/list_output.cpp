#include "cli/list_output.hpp"

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"

namespace sepset::cli {

std::size_t write_list(const Invocation& call, const nlohmann::ordered_json& head,
                       const std::string& key, const std::function<void(const Sink&)>& produce) {
  const bool json = call.wants_json();
  std::string opening = head.empty() ? "{" : head.dump();
  if (!head.empty()) opening.back() = ',';
  opening += fmt::format("\"{}\":[", key);
  std::size_t count = 0;
  write_file(call.text("--output").value_or("-"), [&](const Sink& sink) {
    produce([&](std::string_view item) {
      if (json) sink(count == 0 ? std::string_view(opening) : ",");
      sink(item);
      ++count;
    });
    clear_progress();
    if (json) sink(fmt::format("{}],\"count\":{}}}\n", count == 0 ? opening : "", count));
  });
  return count;
}

}  // namespace sepset::cli
