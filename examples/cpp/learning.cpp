// Draws a sample from a chain graph, learns a graph from it, and compares the two.
#include <iostream>
#include <sepset/equivalence/equivalence.hpp>
#include <sepset/io/graph_text.hpp>
#include <sepset/learn/learn.hpp>
#include <sepset/simulate/gaussian.hpp>

int main() {
  const sepset::Diagram truth = sepset::parse_graph_text("A -> B; B <-> C; D -> C");
  sepset::Random random(1);
  const sepset::Dataset data = sample(sepset::GaussianModel(truth.graph, random), 2000, random);

  const sepset::Learned learned = learn(data, {.family = sepset::GraphClass::mamp});
  std::cout << format_graph_text(learned.diagram);

  const sepset::Comparison answer = equivalent(read_model(truth), read_model(learned.diagram));
  std::cout << (answer.witness ? "not equivalent" : "equivalent") << " to the truth\n";
}
