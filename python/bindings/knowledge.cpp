#include "bindings/knowledge.hpp"

namespace sepset::python {

KnowledgeSpec knowledge_from(nb::handle knowledge) {
  if (knowledge.is_none()) return {};
  using Words = std::vector<std::string>;
  const auto pairs = [&](const char* name) {
    return nb::cast<KnowledgeSpec::Pairs>(knowledge.attr(name));
  };
  KnowledgeSpec spec{{}, pairs("forbidden"), pairs("required"), pairs("adjacent"), pairs("apart")};
  for (const nb::handle tier : knowledge.attr("tiers")) {
    spec.tiers.push_back({nb::cast<Words>(tier.attr("names")),
                          nb::cast<bool>(tier.attr("no_edges_within")),
                          nb::cast<bool>(tier.attr("causes_only_next"))});
  }
  return spec;
}

}  // namespace sepset::python
