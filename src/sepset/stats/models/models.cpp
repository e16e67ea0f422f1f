// The table of statistical models.
#include <mutex>

#include "sepset/stats/additive/level_orders.hpp"
#include "sepset/stats/models/additive_model.hpp"
#include "sepset/stats/models/categorical_model.hpp"

namespace sepset {
namespace {

std::mutex table_lock;

bool has_rows(const Dataset& data) { return !data.columns.empty(); }

bool has_only_numbers(const Dataset& data) {
  return std::ranges::none_of(data.columns, &Column::is_categorical);
}

bool has_little_order(const Dataset& data, const Context& context) {
  return !judge_level_orders(data, context).prevail;
}

std::vector<ModelEntry>& models() {
  static std::vector<ModelEntry> table = {
      {"categorical", "categories", has_only_categories, make_categorical_model, has_little_order},
      {"additive", "rows", has_rows, make_additive_model},
      {"linear", "numbers", has_only_numbers, make_linear_model},
  };
  return table;
}

}  // namespace

void add_model(ModelEntry entry) {
  const std::lock_guard lock(table_lock);
  if (std::ranges::count(models(), entry.name, &ModelEntry::name) > 0)
    fail("there is already a model named '{}'", entry.name);
  models().push_back(std::move(entry));
}

std::string model_choices() {
  const std::lock_guard lock(table_lock);
  std::vector<std::string> names;
  for (const ModelEntry& entry : models()) names.push_back(entry.name);
  return join(names, ", ");
}

ModelEntry choose_model(const Dataset& data, const std::string& name, const Context& context) {
  const std::vector<ModelEntry> table = [] {
    const std::lock_guard lock(table_lock);
    return models();
  }();
  const auto found = std::ranges::find_if(table, [&](const ModelEntry& entry) {
    if (!name.empty()) return lowercase(entry.name) == lowercase(name);
    return entry.suits(data) && (entry.is_default == nullptr || entry.is_default(data, context));
  });
  if (found == table.end()) fail("unknown model '{}'; choose one of {}", name, model_choices());
  if (!found->suits(data)) {
    fail("the model {} needs {}, unlike these data; leave --model out", found->name, found->needs);
  }
  return *found;
}

}  // namespace sepset
