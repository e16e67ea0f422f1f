// Answers that may be too long to hold in memory are written item by item.
#pragma once

#include <functional>

#include "cli/command.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::cli {

/// Calls produce(add), and writes each item that it adds: a JSON value if `call.wants_json()`, and
/// else text with its line end. In JSON the items are the list `key`, after the keys of the object
/// `head` and before their `count`. Returns that count. Nothing is written before the first item,
/// so `produce` may still refuse.
std::size_t write_list(const Invocation& call, const nlohmann::ordered_json& head,
                       const std::string& key, const std::function<void(const Sink&)>& produce);

}  // namespace sepset::cli
