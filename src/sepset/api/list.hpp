// An answer that may be too long to hold in memory. The command line writes the items as
// `for_each` finds them, and other front ends pull them through a `Cursor`.
#pragma once

#include <functional>

#include "sepset/api/result.hpp"
#include "sepset/graph/names.hpp"
#include "sepset/run/context.hpp"

namespace sepset::api {

template <class Item>
struct List {
  using Visit = std::function<void(const Item&)>;

  /// Visits the items in a fixed order. It owns what it needs, and can be called again. To leave
  /// early, throw from the visit.
  std::function<void(const Visit&, const Context&)> for_each;

  Names names;  ///< Of the nodes in the items.
  std::string reading;
  /// In JSON, the items are the list `key`, after the keys of the object `head`.
  Json head;
  std::string key;
  /// An item as whole lines, and as JSON.
  std::string (*text)(const Names&, const Item&) = nullptr;
  Json (*json)(const Names&, const Item&) = nullptr;
};

}  // namespace sepset::api
