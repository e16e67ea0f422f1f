#include "sepset/api/options.hpp"

#include <fast_float/fast_float.h>

#include <charconv>

namespace sepset::api {
namespace {

constexpr int kMostThreads = 4096;

auto read_number(const char* first, const char* end, std::int64_t& value) {
  return std::from_chars(first, end, value);
}

// libc++ has no `from_chars` for these before its version 20.
auto read_number(const char* first, const char* end, double& value) {
  return fast_float::from_chars(first, end, value);
}

template <class Number>
Number parse_within(const std::string& text, const std::string& name, std::string_view what,
                    Number low, Number high) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = read_number(text.data(), end, value);
  if (error != std::errc() || stop != end || !(value >= low && value <= high)) {
    fail("{} takes {} from {} to {}, not '{}'", name, what, low, high, text);
  }
  return value;
}

}  // namespace

Value::Value(const Option& option, const std::vector<std::string>& words)
    : option_(option), words_(words) {
  if (option.arity == Arity::selection) nonempty_list();
  if (option.arity == Arity::flag || option.takes_list() || words.size() == 1) return;
  fail("{} takes one value, and was given {}", option.name,
       words.empty() ? "none" : fmt::format("{}: '{}'", words.size(), listing(words)));
}

const std::vector<std::string>& Value::nonempty_list() const {
  if (words_.empty()) fail("{} needs at least one value", option_.name);
  return words_;
}

std::int64_t Value::integer(std::int64_t low, std::int64_t high) const {
  return parse_within(text(), option_.name, "a whole number", low, high);
}

double Value::number(double low, double high) const {
  return parse_within(text(), option_.name, "a number", low, high);
}

bool GivenOptions::was_given(const std::string& name) const {
  return std::ranges::count(given, name) > 0;
}

void GivenOptions::warn_unused(const std::vector<std::string>& names, std::string_view when,
                               const Context& context) const {
  for (const std::string& name : names) {
    if (was_given(name)) context.warn(fmt::format("{} has no effect {}", name, when));
  }
}

const OptionTable<NoOptions>& NoOptions::table() {
  static const OptionTable<NoOptions> rows;
  return rows;
}

const OptionTable<SeedOption>& SeedOption::table() {
  static const OptionTable<SeedOption> rows = {
      {{"--seed", Arity::optional,
        fmt::format("Seed of every random choice (default {})", SeedOption{}.seed), "N"},
       [](auto& options, auto& value) { options.seed = value.integer(0, INT64_MAX); }}};
  return rows;
}

const OptionTable<ThreadsOption>& ThreadsOption::table() {
  static const OptionTable<ThreadsOption> rows = {
      {{"--threads", Arity::optional, "Threads to use (default: every core)", "N"},
       [](auto& options, auto& value) { options.threads = value.integer(0, kMostThreads); }}};
  return rows;
}

Context read_context(const NamedValues& values) {
  Context context;
  context.seed = read_options<SeedOption>(values).seed;
  context.threads = read_options<ThreadsOption>(values).threads;
  return context;
}

}  // namespace sepset::api
