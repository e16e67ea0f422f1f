// Python's `Knowledge` as the library's.
#pragma once

#include "bindings/bindings.hpp"
#include "sepset/graph/knowledge.hpp"

namespace sepset::python {

/// None is no knowledge.
KnowledgeSpec knowledge_from(nb::handle knowledge);

}  // namespace sepset::python
