// The table of statistical models.
#include <mutex>

#include "sepset/stats/models/categorical_model.hpp"
#include "sepset/stats/models/linear_model.hpp"
#include "sepset/stats/models/mixed_model.hpp"

namespace sepset {
namespace {

std::mutex table_lock;

// The default is the first that suits the data.
std::vector<ModelEntry>& models() {
  static std::vector<ModelEntry> table = {
      {"categorical", "categories", has_only_categories, make_categorical_model},
      {"linear", "numbers", has_only_numbers, make_linear_model},
      {"mixed", "rows", has_rows, make_mixed_model},
  };
  return table;
}

std::string names_of_models() {
  std::vector<std::string> names;
  for (const ModelEntry& entry : models()) names.push_back(entry.name);
  return join(names, ", ");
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
  return names_of_models();
}

ModelEntry choose_model(const Dataset& data, const std::string& name) {
  const std::lock_guard lock(table_lock);
  const auto found = std::ranges::find_if(models(), [&](const ModelEntry& entry) {
    return name.empty() ? entry.suits(data) : lowercase(entry.name) == lowercase(name);
  });
  if (found == models().end())
    fail("unknown model '{}'; choose one of {}", name, names_of_models());
  if (!found->suits(data)) {
    fail("the model {} needs {}, and these data are not; leave --model out", found->name,
         found->needs);
  }
  return *found;
}

}  // namespace sepset
