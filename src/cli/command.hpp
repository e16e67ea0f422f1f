// A command is a table of parameters and a function from the user's arguments to an exit status.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/host.hpp"

namespace sepset::cli {

inline constexpr int kYes = 0;
inline constexpr int kNo = 1;
inline constexpr int kError = 2;

enum class Arity : std::uint8_t {
  flag,      ///< No value.
  optional,  ///< One value, or absent.
  required,  ///< One value.
  list,      ///< Any number of values; the option may be repeated.
};

struct Parameter {
  std::string name;  ///< "GRAPH" for a positional argument, "--given" for an option.
  Arity arity;
  std::string help;
  std::string value_name = {};  ///< Stands for an option's value in the help.
};

using Parameters = std::vector<Parameter>;
Parameters operator+(Parameters first, const Parameters& second);

/// Parameters that mean the same in every command. `-o` is looked up as "--output".
Parameters json_parameter();
Parameters output_parameter(const std::string& help);
Parameters seed_parameter();
Parameters threads_parameter();

class Invocation {
 public:
  using Values = std::map<std::string, std::vector<std::string>>;

  /// `values` holds the parameters that the user gave.
  Invocation(Values values, std::vector<std::string> words, Host host);

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  /// The value of a parameter that is required, or known to be there.
  const std::string& operator[](const std::string& name) const { return values_.at(name).at(0); }
  std::vector<std::string> list(const std::string& name) const;
  /// These throw unless the value is a number from `low` to `high`.
  std::optional<std::int64_t> integer(const std::string& name, std::int64_t low,
                                      std::int64_t high) const;
  std::optional<double> number(const std::string& name, double low, double high) const;

  /// The arguments as they were typed, without the program's name.
  const std::vector<std::string>& words() const { return words_; }

  const Host& host() const { return host_; }
  /// The host's, with `--seed` and `--threads`.
  const Context& context() const { return context_; }
  /// Those that the context has been given so far.
  std::vector<std::string> warnings() const;

  /// A note beside the result; on a terminal, to standard error.
  void tell(std::string_view text) const { host_.notes(text); }
  /// As `write_file`, with `-` for the host's output.
  void write(const std::string& path, const std::function<void(const Sink&)>& produce) const;
  void write(const std::string& path, std::string_view content) const;

  /// Warns about each of these options that the user gave, because it has no effect `when`.
  void unused(const std::vector<std::string>& names, const std::string& when) const;

  /// The file of `-o`, or `-`, for an answer in text. Throws if the extension names another format.
  std::string text_output() const;

  /// Whether an answer should be JSON: with `--json`, or `-o` and a `.json` file.
  bool wants_json() const;

  /// Writes one form of the answer, to standard output or to the file of `-o`.
  void answer(const std::string& text, const nlohmann::ordered_json& json) const;
  void answer(const std::string& text, const nlohmann::ordered_json& json,
              const std::string& path) const;

 private:
  struct Record;

  Values values_;
  std::vector<std::string> words_;
  Host host_;
  Context context_;
  std::shared_ptr<Record> record_;
};

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  int (*run)(const Invocation&);
  std::string details = {};  ///< Shown below the options in the command's help.
};

}  // namespace sepset::cli
