// Background knowledge from files. Errors name the line, and list all unknown names of a file.
#pragma once

#include "sepset/graph/knowledge.hpp"

namespace sepset {

/// Tetrad knowledge, alone or after a covariance matrix, or a list of arcs with their types, from
/// text in memory.
KnowledgeSpec parse_knowledge(std::string text, const Names& names);

/// Paths, each optional.
struct KnowledgeFiles {
  std::optional<std::string> knowledge = {};  ///< As for `parse_knowledge`.
  std::optional<std::string> require = {};    ///< A whitelist, or a graph.
  std::optional<std::string> forbid = {};     ///< A blacklist, or a graph.
  std::string encoding = {};                  ///< Empty for UTF-8.
};

/// What the files state together. `Knowledge` finds any contradiction.
KnowledgeSpec read_knowledge(const KnowledgeFiles& files, const Names& names);

}  // namespace sepset
