// The options that give background knowledge.
#pragma once

#include "cli/command.hpp"
#include "sepset/graph/knowledge.hpp"

namespace sepset::cli {

/// `--knowledge`, `--require` and `--forbid`.
Parameters knowledge_parameters();

/// What their files state about these variables; nothing if none is given.
KnowledgeSpec load_knowledge(const Invocation& call, const Names& names);

}  // namespace sepset::cli
