// The operations that return a list of any length.
#include "glue/operation.hpp"
#include "sepset/api/adjustment.hpp"
#include "sepset/api/independences.hpp"
#include "sepset/api/members.hpp"
#include "sepset/api/parametrizing.hpp"

namespace sepset::r {
namespace {

// R has no iterators, so a list is made whole, and each takes `limit`.
struct ListLimit {
  static constexpr std::size_t kMostUnasked = 200'000;

  std::optional<std::size_t> limit;

  static const api::OptionTable<ListLimit>& table() {
    static const api::OptionTable<ListLimit> rows = {
        {{"--limit", api::Arity::optional, "Stop after so many", "N"},
         [](auto& options, auto& value) { options.limit = value.integer(1, INT64_MAX); }}};
    return rows;
  }
};

template <class Item>
std::vector<Item> first_items(const api::List<Item>& list, ListLimit asked,
                              const Context& context) {
  struct Enough {};
  std::vector<Item> items;
  try {
    const auto keep = [&](const Item& item) {
      if (!asked.limit && items.size() == ListLimit::kMostUnasked)
        fail("there are more than {} {}; say with limit= how many to list", items.size(), list.key);
      items.push_back(item);
      if (items.size() == asked.limit) throw Enough{};
      context.throw_if_stopped();
    };
    list.for_each(keep, context);
  } catch (const Enough&) {
  }
  return items;
}

template <class Options, class Item>
void def_list(const char* name,
              api::List<Item> (*operation)(const GraphHandle&, const Options&, const Context&)) {
  const auto body = [operation](SEXP inputs, const api::NamedValues& values) {
    const auto graph = input<GraphHandle>(VECTOR_ELT(inputs, 0));
    const auto [list, items] = run(false, api::read_context(values), [&](const Context& context) {
      const auto made = operation(graph, api::read_options<Options>(values), context);
      return std::pair(made, first_items(made, api::read_options<ListLimit>(values), context));
    });
    if constexpr (std::is_same_v<Item, GraphHandle>) {
      sexp graphs = new_vector(VECSXP, items.size());
      for (R_xlen_t i = 0; i < std::ssize(items); ++i) {
        constexpr R_xlen_t kBetweenLooks = 256;
        if ((i + 1) % kBetweenLooks == 0) call_r("heed_interrupts", {});
        SET_VECTOR_ELT(graphs, i, to_r(items[i]));
      }
      return graphs;
    } else {
      api::Json rows = api::Json::array();
      for (const Item& item : items) rows.push_back(list.json(list.names, item));
      return to_r(rows);
    }
  };
  define(name, api::options_of<Options, ListLimit, api::SeedOption>(), body);
}

}  // namespace

void define_lists() {
  def_list("independences", api::independences);
  def_list("members", api::members);
  def_list("adjustment_sets", api::adjustment_sets);
  def_list("heads", api::heads);
  def_list("sets", api::sets);
}

}  // namespace sepset::r
