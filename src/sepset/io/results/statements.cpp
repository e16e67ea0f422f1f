#include "sepset/io/results/statements.hpp"

#include <nlohmann/json.hpp>

namespace sepset {

std::string format_statement(const Names& names, const Statement& statement) {
  const std::string pair = fmt::format("{} _||_ {}", names[statement.x], names[statement.y]);
  return statement.given.empty() ? pair : pair + " | " + join(names.of(statement.given), ", ");
}

nlohmann::ordered_json statement_json(const Names& names, const Statement& statement) {
  return {
      {"x", names[statement.x]}, {"y", names[statement.y]}, {"given", names.of(statement.given)}};
}

std::string describe_witness(const Names& names, const Statement& witness, bool holds_in_first) {
  const auto [x, y] = pair_of(witness.x, witness.y);
  return fmt::format("{} and {} are separated given {} in the {} graph, but not in the {}",
                     names[x], names[y], names.braced(witness.given),
                     holds_in_first ? "first" : "second", holds_in_first ? "second" : "first");
}

std::string shell_quoted(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:,+";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace sepset
