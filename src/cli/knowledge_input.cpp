#include "cli/knowledge_input.hpp"

#include "sepset/io/knowledge/knowledge_file.hpp"

namespace sepset::cli {

Parameters knowledge_parameters() {
  return {
      {"--knowledge", Arity::optional,
       "Tiers and edges: a Tetrad knowledge file, or a list with columns from, to and type",
       "FILE"},
      {"--require", Arity::optional,
       "A from/to list of required arrows; both directions mean adjacent", "FILE"},
      {"--forbid", Arity::optional,
       "A from/to list of forbidden arrows; both directions mean not adjacent", "FILE"},
  };
}

KnowledgeSpec load_knowledge(const Invocation& call, const Names& names) {
  if (const KnowledgeSpec* stated = call.host().knowledge) {
    if (call.has("--require") || call.has("--forbid"))
      fail("knowledge in memory does not combine with files; state the arrows in it");
    return *stated;
  }
  return read_knowledge({.knowledge = call.text("--knowledge"),
                         .require = call.text("--require"),
                         .forbid = call.text("--forbid"),
                         .encoding = call.text("--encoding").value_or("")},
                        names);
}

}  // namespace sepset::cli
