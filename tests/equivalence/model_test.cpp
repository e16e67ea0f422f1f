#include "sepset/equivalence/model.hpp"

#include <gtest/gtest.h>

#include "sepset/io/graph_text.hpp"
#include "support/graphs.hpp"

namespace sepset {

TEST(Model, RemembersWhatWasWrittenAndWhatItStandsFor) {
  using enum StandsFor;
  const std::vector<std::pair<std::string, StandsFor>> cases = {
      {"A -> B <- C", one_graph},
      {"A -- B", one_graph},
      {"dag { A -> B <- C }", one_graph},
      {"dag { A -> B -> C; B <-> C }", one_graph},
      {"mag { A -> B }", one_graph},
      {"amp { A -> B -- C }", one_graph},
      {"mvr { A <-> B }", one_graph},
      {"dag { U [latent]; A <- U -> B }", one_graph},
      {"pdag { A -- B -- C }", equivalence_class},
      {"pdag { A -> B <- C }", equivalence_class},
      {"pdag { A -> B <- C; B -- D }", equivalence_class},
      {"mamp { A -> B <- C }", equivalence_class},
      {"amp { A -- B }", equivalence_class},
      {"mvr { A -- B -- C }", equivalence_class},
      {"A @-> B <-@ C", equivalence_class},
      {"pag { A; B }", equivalence_class},
      {"pdag { U [latent]; A -- U -- B }", equivalence_class},
      {"pdag { A -> B }", class_with_knowledge},
      {"pdag { A -- B -> C }", class_with_knowledge},
      {"mamp { A -> B [learned=\"--\"] }", class_with_knowledge},
      {"pag { A @-> B [learned=\"@-@\"] }", class_with_knowledge}};
  for (const auto& [text, meaning] : cases) {
    const Diagram diagram = parse_graph_text(text);
    for (const Model& model : {read_model(diagram), maximal(read_observed_model(diagram))}) {
      EXPECT_EQ(stands_for(model), meaning) << text;
      EXPECT_EQ(written_graph(model), diagram.graph) << text;
      EXPECT_EQ(drawn_model(model).header, diagram.kind) << text;
    }
  }
}

}  // namespace sepset
