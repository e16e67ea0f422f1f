#include "cli/command.hpp"

#include <charconv>
#include <filesystem>
#include <mutex>
#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {
namespace {

template <class Number>
std::optional<Number> parse(const std::optional<std::string>& text, const std::string& name,
                            std::string_view what, Number low, Number high) {
  if (!text) return std::nullopt;
  Number value{};
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, value);
  if (error != std::errc() || stop != end || !(value >= low && value <= high)) {
    fail("{} takes {} from {} to {}, not '{}'", name, what, low, high, *text);
  }
  return value;
}

// The first reader would leave nothing for the second.
void require_one_standard_input(const Invocation& call) {
  std::vector<std::string> readers;
  for (const char* name : {"DATA", "GRAPH", "MODEL", "G", "H", "TRUE", "LEARNED", "--graph",
                           "--oracle", "--knowledge", "--require", "--forbid", "--layout-from"}) {
    if (call.text(name) == "-") readers.emplace_back(name);
  }
  if (readers.size() < 2) return;
  fail("{} and {} cannot both be standard input; put one in a file", readers[0], readers[1]);
}

}  // namespace

Parameters operator+(Parameters first, const Parameters& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Parameters json_parameter() { return {{"--json", Arity::flag, "Print one JSON object"}}; }

Parameters output_parameter(const std::string& help) {
  return {{"--output", Arity::optional, help, "FILE"}};
}

Parameters seed_parameter() {
  return {{"--seed", Arity::optional,
           fmt::format("Seed of every random choice (default {})", Context{}.seed), "N"}};
}

Parameters threads_parameter() {
  return {{"--threads", Arity::optional, "Threads to use (default: every core)", "N"}};
}

struct Invocation::Record {
  std::mutex mutex;
  std::vector<std::string> warnings;
};

Invocation::Invocation(Values values, std::vector<std::string> words, Host host)
    : values_(std::move(values)),
      words_(std::move(words)),
      host_(std::move(host)),
      context_(host_.context),
      record_(std::make_shared<Record>()) {
  if (const auto seed = integer("--seed", 0, INT64_MAX)) context_.seed = *seed;
  context_.threads = static_cast<int>(integer("--threads", 0, 4096).value_or(0));
  context_.on_warning = [record = record_, warn = context_.on_warning](const std::string& message) {
    const std::lock_guard lock(record->mutex);
    record->warnings.push_back(message);
    warn(message);
  };
  require_one_standard_input(*this);
  if (const auto path = text("--output")) {
    std::error_code absent;
    if (std::filesystem::equivalent(*path, text("DATA").value_or(""), absent)) {
      fail("-o {} would overwrite the data; choose another name", *path);
    }
    require_writable(*path);
  }
}

std::optional<std::string> Invocation::text(const std::string& name) const {
  return has(name) ? std::optional((*this)[name]) : std::nullopt;
}

std::vector<std::string> Invocation::list(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::int64_t> Invocation::integer(const std::string& name, std::int64_t low,
                                                std::int64_t high) const {
  return parse(text(name), name, "a whole number", low, high);
}

std::optional<double> Invocation::number(const std::string& name, double low, double high) const {
  return parse(text(name), name, "a number", low, high);
}

void Invocation::unused(const std::vector<std::string>& names, const std::string& when) const {
  for (const std::string& name : names) {
    if (has(name)) context_.warn(fmt::format("{} has no effect {}", name, when));
  }
}

std::string Invocation::text_output() const {
  std::string path = text("--output").value_or("-");
  for (const std::string_view extension : {".svg", ".png", ".pdf", ".html", ".dot", ".graphml"}) {
    if (has_extension(path, extension))
      fail("this command cannot write {} files; choose another name for -o", extension);
  }
  return path;
}

bool Invocation::wants_json() const {
  return has("--json") || has_extension(text("--output").value_or(""), ".json");
}

std::vector<std::string> Invocation::warnings() const {
  const std::lock_guard lock(record_->mutex);
  return record_->warnings;
}

void Invocation::write(const std::string& path,
                       const std::function<void(const Sink&)>& produce) const {
  if (path == "-" && host_.output) return produce(host_.output);
  write_file(path, produce);
}

void Invocation::write(const std::string& path, std::string_view content) const {
  write(path, [&](const Sink& sink) { sink(content); });
}

void Invocation::answer(const std::string& text, const nlohmann::ordered_json& json) const {
  answer(text, json, text_output());
}

void Invocation::answer(const std::string& text, const nlohmann::ordered_json& json,
                        const std::string& path) const {
  clear_progress();
  if (wants_json() && host_.words) host_.words(text);
  write(path, wants_json() ? json_line(json) : text);
}

}  // namespace sepset::cli
