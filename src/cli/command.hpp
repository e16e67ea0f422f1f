// A command is a list of parameters, and a function from the user's arguments to an exit status.
// Its options come from the tables in api/. It adds only those that name inputs and outputs.
#pragma once

#include "sepset/api/options.hpp"
#include "sepset/api/warning_log.hpp"

namespace sepset::api {
struct Result;
}

namespace sepset::cli {

using api::Arity;
using api::options_of;

inline constexpr int kYes = 0;
inline constexpr int kNo = 1;
inline constexpr int kError = 2;

using Parameters = std::vector<api::Option>;

/// In their order.
Parameters joined(std::initializer_list<Parameters> lists);

/// Parameters that mean the same in every command. `-o` is looked up as "--output".
Parameters json_parameter();
Parameters output_parameter(const std::string& help);

class Invocation {
 public:
  /// `values` holds the parameters that the user gave.
  Invocation(api::NamedValues values, std::vector<std::string> words);

  const api::NamedValues& values() const { return values_; }
  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  /// The value of a parameter that is required, or known to be there.
  const std::string& operator[](const std::string& name) const { return values_.at(name).at(0); }

  template <class Options>
  Options read() const {
    return api::read_options<Options>(values_);
  }

  /// The arguments as they were typed, without the program's name.
  const std::vector<std::string>& words() const { return words_; }

  /// With `--seed` and `--threads`, and the terminal for warnings and progress.
  const Context& context() const { return context_; }
  /// Those that the context has been given so far.
  std::vector<std::string> warnings() const { return log_.messages(); }
  /// Warns about each of these options that the user gave, because it has no effect `when`.
  void unused(const std::vector<std::string>& names, std::string_view when) const;

  /// The file of `-o`, or `-`.
  std::string output() const { return text("--output").value_or("-"); }
  /// Whether an answer should be JSON: with `--json`, or `-o` and a `.json` file.
  bool wants_json() const;

  /// Shows the notes of the answer, writes it to `output()` or `path`, and returns the exit status.
  int answer(const api::Result& result, const std::optional<std::string>& path = {}) const;

 private:
  api::NamedValues values_;
  std::vector<std::string> words_;
  api::WarningLog log_;
  Context context_;
};

struct Command {
  std::string name;
  std::string summary;
  Parameters (*parameters)();
  int (*run)(const Invocation&);
  std::string details = {};  ///< Shown below the options in the command's help.
};

}  // namespace sepset::cli
