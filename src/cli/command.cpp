#include "cli/command.hpp"

#include "cli/terminal.hpp"
#include "sepset/api/output.hpp"
#include "sepset/platform/files.hpp"

namespace sepset::cli {
namespace {

// The first reader would leave nothing for the second.
void require_one_standard_input(const Invocation& call) {
  std::vector<std::string> readers;
  for (const char* name : {"DATA", "GRAPH", "MODEL", "G", "H", "TRUE", "LEARNED", "--graph",
                           "--oracle", "--knowledge", "--require", "--forbid", "--layout-from"}) {
    if (call.has(name) && std::ranges::count(call.values().at(name), "-") > 0)
      readers.emplace_back(name);
  }
  if (readers.size() < 2) return;
  fail("{} and {} cannot both be standard input; put one in a file", readers[0], readers[1]);
}

}  // namespace

Parameters joined(std::initializer_list<Parameters> lists) {
  Parameters all;
  for (const Parameters& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Parameters json_parameter() { return {{"--json", Arity::flag, "Print one JSON object"}}; }

Parameters output_parameter(const std::string& help) {
  return {{"--output", Arity::optional, help, "FILE"}};
}

Invocation::Invocation(api::NamedValues values, std::vector<std::string> words)
    : values_(std::move(values)),
      words_(std::move(words)),
      context_(log_.recording(on_terminal(api::read_context(values_)))) {
  require_one_standard_input(*this);
  if (const auto path = text("--output")) {
    const auto is_output = [&](const std::string& data) { return is_same_file(*path, data); };
    if (has("DATA") && std::ranges::any_of(values_.at("DATA"), is_output)) {
      fail("-o {} would overwrite the data; choose another name", *path);
    }
    require_writable(*path);
  }
}

std::optional<std::string> Invocation::text(const std::string& name) const {
  return has(name) ? std::optional((*this)[name]) : std::nullopt;
}

void Invocation::unused(const std::vector<std::string>& names, std::string_view when) const {
  api::GivenOptions options;
  for (const auto& entry : values_) options.given.push_back(entry.first);
  options.warn_unused(names, when, context_);
}

bool Invocation::wants_json() const { return has("--json") || has_extension(output(), ".json"); }

int Invocation::answer(const api::Result& result, const std::optional<std::string>& path) const {
  tell(result.notes());
  api::save_answer(result, path.value_or(output()), has("--json"));
  return result.verdict().value_or(true) ? kYes : kNo;
}

}  // namespace sepset::cli
