#include "cli/data_files.hpp"

#include "sepset/api/data_handle.hpp"
#include "sepset/platform/files.hpp"

namespace sepset::cli {
namespace {

bool is_existing_file(const std::string& word) {
  return word == "-" || (path_exists(word) && !is_folder(word));
}

void take_files_from_lists(api::NamedValues& values) {
  for (const api::Option& option : api::options_of<api::DataReading>()) {
    const auto list = values.find(option.name);
    if (!option.takes_list() || list == values.end()) continue;
    std::vector<std::string>& words = list->second;
    const std::size_t least = option.arity == api::Arity::list_or_all ? 0 : 1;
    // `-` may be a marker of missing values.
    while (words.size() > least && words.back() != "-" && is_existing_file(words.back())) {
      values["DATA"].insert(values["DATA"].begin(), words.back());
      words.pop_back();
    }
  }
}

}  // namespace

bool gather_data_files(api::NamedValues& values, const std::vector<std::string>& positionals,
                       const std::vector<std::string>& extras) {
  const auto is_option = [](const std::string& word) { return word.size() > 1 && word[0] == '-'; };
  if (std::ranges::any_of(extras, is_option)) return false;
  if (!values.contains("DATA")) {
    if (!values.contains("--oracle")) take_files_from_lists(values);
    return extras.empty();
  }
  std::vector<std::string> words;
  for (const std::string& name : positionals) {
    if (values.contains(name)) words.push_back(values[name].at(0));
  }
  words.insert(words.end(), extras.begin(), extras.end());
  // The test of a graph takes no X and Y.
  const std::size_t files = values.contains("--graph") ? words.size() : 1 + extras.size();
  const auto end = words.begin() + static_cast<std::ptrdiff_t>(files);
  // Where DATA is the only argument, the reader names a file that is not there.
  if (positionals.size() > 1 && !std::all_of(words.begin() + 1, end, is_existing_file))
    return extras.empty();
  for (const std::string& name : positionals) values.erase(name);
  values["DATA"].assign(words.begin(), end);
  for (std::size_t i = files; i < words.size(); ++i)
    values[positionals[1 + i - files]] = {words[i]};
  return true;
}

}  // namespace sepset::cli
