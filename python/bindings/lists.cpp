// The operations that return a list, as iterators over an `api::Cursor`.
#include "bindings/call.hpp"
#include "sepset/api/adjustment.hpp"
#include "sepset/api/cursor.hpp"
#include "sepset/api/independences.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/parametrizing.hpp"

namespace sepset::python {
namespace {

nb::object python_item(const Names& /*names*/, const api::GraphHandle& graph) {
  return nb::cast(graph, nb::rv_policy::copy);
}

nb::object python_item(const Names& names, const NodeSet& set) { return to_list(names.of(set)); }

nb::object python_item(const Names& names, const api::HeadAndTail& item) {
  return to_tuple(python_item(names, item.head), python_item(names, item.tail));
}

nb::object python_item(const Names& names, const Statement& statement) {
  return to_tuple(to_str(names[statement.x]), to_str(names[statement.y]),
                  checked(PyList_AsTuple(python_item(names, statement.given).ptr())));
}

struct CoreIterator {
  std::function<nb::object()> next;
};

template <class Item>
class SharedCursor {
 public:
  explicit SharedCursor(api::List<Item> list) : cursor_(std::move(list)) {}

  void wait() {
    if (waiting_) throw nb::value_error("the iterator is already running in another thread");
    if (cursor_.is_ready()) return;
    check_signals();  // a loop in C, such as that of `list`, would never do so
    waiting_ = true;
    try {
      without_gil([&] { cursor_.wait([] { with_gil(check_signals); }); });
    } catch (...) {
      waiting_ = false;
      throw;
    }
    waiting_ = false;
  }

  nb::object next() {
    wait();
    const std::optional<Item> item = cursor_.next();
    if (!item) throw nb::stop_iteration();
    return python_item(cursor_.list().names, *item);
  }

 private:
  api::Cursor<Item> cursor_;
  bool waiting_ = false;  // guarded by the GIL
};

template <class Options, class Item>
void def_list(nb::module_& module, const char* name,
              api::List<Item> (*operation)(const api::GraphHandle&, const Options&,
                                           const Context&)) {
  module.def(name, [operation, keywords = keywords_of<Options, api::SeedOption>()](
                       const api::GraphHandle& graph, const nb::dict& given) {
    const api::NamedValues values = keywords.values(given);
    const auto options = api::read_options<Options>(values);
    const auto cursor = std::make_shared<SharedCursor<Item>>(
        run(is_small(graph), api::read_context(values),
            [&](const Context& context) { return operation(graph, options, context); }));
    cursor->wait();  // so that bad input raises at once, and a short list keeps no thread
    return CoreIterator{[cursor] { return cursor->next(); }};
  });
}

}  // namespace

void bind_lists(nb::module_& module) {
  nb::class_<CoreIterator>(module, "Items")
      .def("__iter__", [](nb::handle self) { return nb::borrow(self); })
      .def("__next__", [](const CoreIterator& self) { return self.next(); });
  def_list(module, "independences", api::independences);
  def_list(module, "members", api::members);
  def_list(module, "adjustment_sets", api::adjustment_sets);
  def_list(module, "heads", api::heads);
  def_list(module, "sets", api::sets);
}

}  // namespace sepset::python
