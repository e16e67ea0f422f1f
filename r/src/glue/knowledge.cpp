#include "glue/knowledge.hpp"

namespace sepset::r {

KnowledgeSpec knowledge_from(SEXP knowledge) {
  if (Rf_isNull(knowledge)) return {};
  const api::Json json = json_of(knowledge);
  const auto pairs = [&](const char* key) { return json.at(key).get<KnowledgeSpec::Pairs>(); };
  KnowledgeSpec spec{{}, pairs("forbidden"), pairs("required"), pairs("adjacent"), pairs("apart")};
  for (const api::Json& tier : json.at("tiers")) {
    spec.tiers.push_back({tier.at("names").get<api::NameList>(),
                          tier.at("no_edges_within").get<bool>(),
                          tier.at("causes_only_next").get<bool>()});
  }
  return spec;
}

}  // namespace sepset::r
