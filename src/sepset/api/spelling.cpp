#include "sepset/api/spelling.hpp"

#include <cctype>

namespace sepset::api {
namespace {

// A placeholder of two words, which several options take.
constexpr std::string_view kColumnAndValue = "COLUMN=VALUE";

bool is_in_word(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalnum(byte) != 0 || c == '-' || c == '_';
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
}

// The length of the quotation or command that opens the text, or 0. An apostrophe inside a word
// closes no quotation.
std::size_t verbatim_length(std::string_view text) {
  if (text.starts_with(": sepset ")) return std::min(text.find('\n'), text.size());
  if (text[0] != '\'' && text[0] != '"' && text[0] != '`') return 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text[0] && (i + 1 == text.size() || !is_in_word(text[i + 1]))) return i + 1;
  }
  return 0;
}

// The word after an option as a value in code, or nothing if it is the next word of the sentence.
std::optional<std::string> as_value(const Option& option, std::string_view word) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (word.empty()) return std::nullopt;
  if (word == option.value_name || std::ranges::all_of(word, is_digit)) return std::string(word);
  if (word != kColumnAndValue && std::ranges::count(option.choices, word) == 0) return std::nullopt;
  return fmt::format("\"{}\"", word);
}

// Appends the keyword of the option that opens the text, and returns the length that it replaces.
// That is 0 if no offered option opens it.
std::size_t append_keyword(std::string_view text, const std::vector<Option>& offered,
                           std::string_view true_word, std::string& result) {
  const std::string_view name = first_word(text);
  const std::string_view rest = text.substr(name.size());
  std::string_view next = rest.starts_with(' ') ? first_word(rest.substr(1)) : "";
  if (!next.empty() && rest.substr(1).starts_with(kColumnAndValue)) next = kColumnAndValue;
  const Option* found = nullptr;
  for (const Option& option : offered) {  // operations may differ in what they take under one name
    if (option.name != name) continue;
    found = &option;
    if (const auto value = as_value(option, next); value && option.arity != Arity::flag) {
      result += fmt::format("{}={}", keyword(name), *value);
      return name.size() + 1 + next.size();
    }
  }
  if (found == nullptr) return 0;
  result += fmt::format("{}={}", keyword(name), found->arity == Arity::flag ? true_word : "");
  return name.size();
}

}  // namespace

std::string keyword(std::string_view option_name) {
  // Python reserves the first two words. The third is given only to the function that reads graphs.
  if (option_name == "--class") return "graph_class";
  if (option_name == "--from") return "format";
  if (option_name == "--graph-encoding") return "encoding";
  std::string word = lowercase(option_name.substr(option_name.starts_with("--") ? 2 : 0));
  std::ranges::replace(word, '-', '_');
  return word;
}

std::string respell(std::string_view text, const std::vector<Option>& offered,
                    std::string_view true_word) {
  std::string result;
  for (std::size_t i = 0; i < text.size();) {
    const std::string_view rest = text.substr(i);
    const bool starts_word = i == 0 || std::string_view(" \n([{=").find(text[i - 1]) != rest.npos;
    std::size_t length = 0;
    if (starts_word && rest.starts_with("--"))
      length = append_keyword(rest, offered, true_word, result);
    if (length == 0) {
      length = std::max<std::size_t>(starts_word || rest[0] == ':' ? verbatim_length(rest) : 0, 1);
      result += rest.substr(0, length);
    }
    i += length;
  }
  return result;
}

}  // namespace sepset::api
