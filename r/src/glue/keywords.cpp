#include "glue/keywords.hpp"

#include "glue/call.hpp"
#include "sepset/api/spelling.hpp"

namespace sepset::r {
namespace {

// Filled while the package is loaded, and constant after that.
std::vector<api::Option>& offered_options() {
  static std::vector<api::Option> options = {{"--layout-from", api::Arity::optional, ""}};
  return options;
}

std::optional<bool> truth_of(SEXP value) {
  if (!Rf_isLogical(value) || Rf_xlength(value) != 1 || Rf_asLogical(value) == NA_LOGICAL)
    return std::nullopt;
  return Rf_asLogical(value) == TRUE;
}

// Absent if the value leaves the option out.
std::optional<std::vector<std::string>> words_for(const std::string& name,
                                                  const api::Option& option, SEXP value) {
  using api::Arity;
  const std::optional<bool> truth = truth_of(value);
  const bool is_named = !Rf_isNull(Rf_getAttrib(value, R_NamesSymbol)) && option.takes_list();
  if (Rf_isNull(value) || (truth == false && !is_named)) return std::nullopt;
  if (truth && (option.arity == Arity::flag || option.arity == Arity::list_or_all))
    return std::vector<std::string>();
  if (option.arity == Arity::flag) fail("{}= takes TRUE or FALSE", name);
  const bool is_path = option.value_name == "FILE";
  std::vector<std::string> words =
      argument_words(name, is_path ? call_r("maybe_path", {value, to_r(name)}) : sexp(value));
  if (words.empty() && option.takes_list() && option.arity != Arity::selection) return std::nullopt;
  return words;
}

}  // namespace

Keywords::Keywords(const std::vector<api::Option>& options) {
  for (const api::Option& option : options)
    options_.emplace_back(api::keyword(option.name), option);
  offered_options().insert(offered_options().end(), options.begin(), options.end());
}

api::NamedValues Keywords::values(SEXP given) const {
  const std::vector<std::string> names = texts_of(Rf_getAttrib(given, R_NamesSymbol));
  if (std::ssize(names) != Rf_xlength(given) || std::ranges::count(names, "") > 0)
    fail("an argument has no name; name each option, as in threads = 1");
  api::NamedValues values;
  for (R_xlen_t i = 0; i < std::ssize(names); ++i) {
    const std::string& name = names[i];
    const auto found = std::ranges::find(
        options_, name, [](auto& row) -> auto& { return row.first; });
    if (found == options_.end())
      fail("there is no argument {}=; list_options() has those of each function", name);
    auto words = words_for(name, found->second, VECTOR_ELT(given, i));
    if (words && !values.emplace(found->second.name, std::move(*words)).second)
      fail("{}= is given twice", name);
  }
  return values;
}

api::Json Keywords::help() const {
  api::Json rows = api::Json::array();
  for (const auto& [name, option] : options_)
    rows.push_back({{"option", name}, {"help", respelled(option.help)}});
  return rows;
}

std::vector<std::string> argument_words(const std::string& name, SEXP value) {
  if (Rf_isNull(value)) return {};
  const bool is_plain =
      Rf_isString(value) && !Rf_isObject(value) && Rf_isNull(Rf_getAttrib(value, R_NamesSymbol));
  const sexp words = is_plain ? sexp(value) : call_r("option_words", {to_r(name), value});
  for (R_xlen_t i = 0; i < Rf_xlength(words); ++i) {
    if (STRING_ELT(words, i) == NA_STRING) fail("{}= cannot be NA", name);
  }
  return texts_of(words);
}

std::string respelled(std::string_view text) {
  if (text.find("--") == std::string_view::npos) return std::string(text);
  return api::respell(text, offered_options(), "TRUE");
}

}  // namespace sepset::r
