// What R's `knowledge` returns, as the library's knowledge.
#pragma once

#include "glue/values.hpp"
#include "sepset/graph/knowledge.hpp"

namespace sepset::r {

/// NULL is no knowledge.
KnowledgeSpec knowledge_from(SEXP knowledge);

}  // namespace sepset::r
