#include "sepset/io/results/imset_report.hpp"

#include <nlohmann/json.hpp>

#include "sepset/base/words.hpp"
#include "sepset/io/results/statements.hpp"

namespace sepset {
namespace {

template <class Visit>
void for_each_set_by_size(const Names& names, Visit&& visit) {
  for (Node size = 0; size <= names.size(); ++size) {
    any_subset(all_nodes(names.size()), size, [&](Nodes set) {
      visit(set);
      return false;
    });
  }
}

std::vector<Statement> unrepresented(const ImsetAnalysis& imset) {
  std::vector<Statement> statements;
  std::ranges::set_difference(imset.separations, imset.represented, std::back_inserter(statements));
  return statements;
}

nlohmann::ordered_json imset_values_json(const Names& names, const std::vector<int>& values) {
  auto json = nlohmann::ordered_json::array();
  for_each_set_by_size(names, [&](Nodes set) {
    const int value = values[to_bits(set)];
    if (value != 0) json.push_back({{"set", names.of(set)}, {"value", value}});
  });
  return json;
}

nlohmann::ordered_json statement_list_json(const Names& names, const std::vector<Statement>& list) {
  auto json = nlohmann::ordered_json::array();
  for (const Statement& statement : list) json.push_back(statement_json(names, statement));
  return json;
}

std::string indented_statements(const Names& names, const std::vector<Statement>& list) {
  std::string text;
  for (const Statement& statement : list) text += "  " + format_statement(names, statement) + "\n";
  return text;
}

}  // namespace

std::string format_imset(const Names& names, const ImsetAnalysis& imset) {
  std::string text = "characteristic  standard  set (where they are not 1 and 0)\n";
  for_each_set_by_size(names, [&](Nodes set) {
    const int characteristic = imset.characteristic[to_bits(set)];
    const int standard = imset.standard[to_bits(set)];
    if (characteristic == 1 && standard == 0) return;
    text += fmt::format("{:>14}  {:>8}  {}\n", characteristic, standard, names.braced(set));
  });
  if (imset.decomposition) {
    text += fmt::format("combinatorial: yes, a sum of {}\n{}",
                        counted(imset.decomposition->size(), "elementary imset"),
                        indented_statements(names, *imset.decomposition));
  } else {
    text += "combinatorial: no\n";
  }
  text += fmt::format("structural: {}\n", imset.structural() ? "yes" : "no");
  if (imset.defines_model()) return text + "defines the model: yes\n";
  if (!imset.structural()) return text + "defines the model: no\n";
  const std::vector<Statement> missed = unrepresented(imset);
  return text + fmt::format("defines the model: no, it misses {} of {}\n{}", missed.size(),
                            counted(imset.separations.size(), "elementary separation"),
                            indented_statements(names, missed));
}

nlohmann::ordered_json imset_json(const Names& names, const ImsetAnalysis& imset) {
  return {{"characteristic", imset_values_json(names, imset.characteristic)},
          {"standard", imset_values_json(names, imset.standard)},
          {"combinatorial", imset.combinatorial()},
          {"structural", imset.structural()},
          {"defines_model", imset.defines_model()},
          {"decomposition",
           imset.decomposition ? statement_list_json(names, *imset.decomposition) : nullptr},
          {"represented", statement_list_json(names, imset.represented)},
          {"unrepresented", statement_list_json(names, unrepresented(imset))}};
}

}  // namespace sepset
