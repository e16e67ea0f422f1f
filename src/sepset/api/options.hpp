// Options by name. Each operation has a typed struct of options, and a table with one row for each:
// its name, its help, and how its words fill the struct. The command line builds its help from the
// table, and every front end fills the struct through `read_options`. So an option is parsed and
// checked in one place. C++ callers set the fields themselves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sepset/base/words.hpp"
#include "sepset/run/context.hpp"

namespace sepset::api {

enum class Arity : std::uint8_t {
  flag,         ///< No value.
  optional,     ///< One value, or absent.
  required,     ///< One value.
  list,         ///< Any number of values.
  list_or_all,  ///< A list that means "all" if it is given without values.
  selection,    ///< A list that means "all" if it is absent, so that an empty one is an error.
};

struct Option {
  /// As on the command line: "--given", or "X" for a positional argument.
  std::string name;
  Arity arity;
  std::string help;
  std::string value_name = {};  ///< Stands for the value in the help.
  /// The words that it takes, where a message may show one after the option's name.
  std::vector<std::string> choices = {};

  bool takes_list() const { return arity >= Arity::list; }
};

template <class Enum, std::size_t N>
std::vector<std::string> words_of(const Vocabulary<Enum, N>& vocabulary) {
  return {vocabulary.words.begin(), vocabulary.words.end()};
}

/// The words that the user gave, by the name of their option. A flag has none.
using NamedValues = std::map<std::string, std::vector<std::string>>;

/// The words of one option. Each function throws, naming the option, unless they are what it reads.
class Value {
 public:
  Value(const Option& option, const std::vector<std::string>& words);

  const std::string& text() const { return words_.at(0); }
  const std::vector<std::string>& list() const { return words_; }
  const std::vector<std::string>& nonempty_list() const;
  std::int64_t integer(std::int64_t low, std::int64_t high) const;
  double number(double low, double high) const;

 private:
  const Option& option_;
  const std::vector<std::string>& words_;
};

/// A row of a table. `read` is called if the option was given.
template <class Options>
struct OptionRow {
  Option option;
  std::function<void(Options&, const Value&)> read;
};

template <class Options>
using OptionTable = std::vector<OptionRow<Options>>;

/// The base of a struct whose operation warns of options that have no effect.
struct GivenOptions {
  /// The names of all options of the call. `read_options` fills it.
  std::vector<std::string> given;

  bool was_given(const std::string& name) const;
  /// Warns of each of these options that was given, because it has no effect `when`.
  void warn_unused(const std::vector<std::string>& names, std::string_view when,
                   const Context& context) const;
};

/// Fills a struct that has the static function `table()`. Names outside the table are left for the
/// other structs of the call.
template <class Options>
Options read_options(const NamedValues& values) {
  Options options;
  for (const auto& [option, read] : Options::table()) {
    if (const auto found = values.find(option.name); found != values.end()) {
      read(options, Value(option, found->second));
    } else if (option.arity == Arity::required) {
      fail("{} is required", option.name);
    }
  }
  if constexpr (std::is_base_of_v<GivenOptions, Options>) {
    for (const auto& entry : values) options.given.push_back(entry.first);
  }
  return options;
}

/// The options of several structs, in their order. One that two of them have is listed once.
template <class... Structs>
std::vector<Option> options_of() {
  std::vector<Option> options;
  const auto add = [&](const auto& table) {
    for (const auto& row : table) {
      if (std::ranges::count(options, row.option.name, &Option::name) == 0)
        options.push_back(row.option);
    }
  };
  (add(Structs::table()), ...);
  return options;
}

/// For an operation that has none.
struct NoOptions {
  static const OptionTable<NoOptions>& table();
};

/// These two belong to the run and not to one operation, so they end up in the `Context`.
struct SeedOption {
  std::uint64_t seed = Context{}.seed;

  static const OptionTable<SeedOption>& table();
};

struct ThreadsOption {
  int threads = Context{}.threads;

  static const OptionTable<ThreadsOption>& table();
};

/// A context with the seed and the threads that were given, and no channels yet.
Context read_context(const NamedValues& values);

}  // namespace sepset::api
