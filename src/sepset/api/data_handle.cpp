#include "sepset/api/data_handle.hpp"

#include "sepset/api/kept_tests.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset::api {
namespace {

using Load = std::function<LoadedData(const DataOptions&, const Context&)>;

// What messages call data in memory.
constexpr const char* kInMemory = "data";

DataOptions adapted(DataOptions options, const DataNeeds& needs) {
  if (needs.test) adapt_typing(*needs.test, options.typing);
  return options;
}

// Whether the named test would give any of the needed columns another type than it has.
bool changes_types(const Dataset& data, const DataNeeds& needs) {
  TypingOptions typing;
  if (needs.test) adapt_typing(*needs.test, typing);
  if (typing.all == ColumnType::automatic) return false;
  const auto changes = [&](const std::string& name) {
    const std::optional<Node> v = data.names.find(name);
    return v && data.is_categorical(*v) != (typing.all == ColumnType::categorical);
  };
  return std::ranges::any_of(needs.columns.empty() ? data.names.all() : needs.columns, changes);
}

Load loading_from(DataHandle::MakeTable make) {
  return [make = std::move(make)](const DataOptions& options, const Context& context) {
    return naming_file(kInMemory, [&] {
      return load_table(make(options.typing.missing, context), options, context);
    });
  };
}

}  // namespace

// All columns of loaded data, as one kind of question needs them. It is empty if some column cannot
// be typed so, as words cannot for a test of numbers. Each question then reads its own columns.
struct DataHandle::Typed {
  Typed() = default;
  Typed(std::shared_ptr<const LoadedData> loaded, std::optional<TestKind> kind)
      : data(std::move(loaded)), tests(std::make_unique<const KeptTests>(data->dataset, kind)) {}

  std::shared_ptr<const LoadedData> data;
  std::unique_ptr<const KeptTests> tests;
};

struct DataHandle::State {
  State(std::string name, DataReading options, Load loader)
      : source(std::move(name)), reading(std::move(options)), load(std::move(loader)) {}

  // Loaded data do not repeat their warnings.
  std::shared_ptr<const LoadedData> load_anew(const DataOptions& options, Context context) const {
    if (first) {
      context.on_warning = [this, warn = context.on_warning](const std::string& message) {
        if (warn && std::ranges::count(first->summary.warnings, message) == 0) warn(message);
      };
    }
    return std::make_shared<const LoadedData>(load(options, context));
  }

  const Lazy<Typed>& slot(const DataNeeds& needs) const {
    const std::size_t test = needs.test ? 1 + static_cast<std::size_t>(*needs.test) : 0;
    return typings[test][changes_types(first->dataset, needs)];
  }

  const Typed& typed(const DataNeeds& needs, const Context& context) const {
    return slot(needs).get([&] {
      if (!changes_types(first->dataset, needs)) return Typed(first, needs.test);
      try {
        return Typed(load_anew(adapted(reading, needs), context), needs.test);
      } catch (const Error& error) {
        throw_if_cancelled();
        if (error.kind() != ErrorKind::bad_input) throw;
        return Typed();
      }
    });
  }

  std::string source;
  DataReading reading;
  Load load;
  /// Copies the cells, and returns a `Load` that reads the copy. Empty if none is needed.
  std::function<Load(const Context&)> snapshot;
  bool in_memory = false;

  /// Only of a loaded handle: the data as the user's options type them, and the other typings, by
  /// the named test and by `changes_types`.
  std::shared_ptr<const LoadedData> first;
  std::array<std::array<Lazy<Typed>, 2>, 1 + kTestKinds.words.size()> typings;
};

DataHandle DataHandle::file(std::string path, DataReading reading) {
  const auto state = std::make_shared<State>(path, std::move(reading),
                                             [path](const auto& options, const auto& context) {
                                               return read_data(path, options, context);
                                             });
  // No question types a covariance file again, so it needs no copy.
  if (has_extension(path, ".cov.txt")) return DataHandle(state);
  state->snapshot = [path = std::move(path)](const Context&) -> Load {
    return [path, bytes = read_file(path)](const DataOptions& options, const Context& context) {
      return naming_file(path, [&] { return parse_data(bytes, options, context); });
    };
  };
  return DataHandle(state);
}

DataHandle DataHandle::table(MakeTable make, DataReading reading) {
  const auto state = std::make_shared<State>(kInMemory, std::move(reading), loading_from(make));
  state->in_memory = true;
  state->snapshot = [make = std::move(make),
                     missing = state->reading.typing.missing](const Context& context) {
    return loading_from([table = naming_file(kInMemory, [&] { return make(missing, context); })](
                            const MissingMarkers&, const Context&) { return table; });
  };
  return DataHandle(state);
}

DataHandle DataHandle::files(std::vector<std::string> paths, DataReading reading) {
  if (paths.empty()) fail("the list of files is empty");
  if (paths.size() == 1) return file(paths[0], std::move(reading));
  const auto state = std::make_shared<State>(
      listing(paths, 3), std::move(reading), [paths](const auto& options, const auto& context) {
        return read_groups(
            paths, [&](std::size_t i) { return read_file(paths[i]); }, options, context);
      });
  state->snapshot = [paths = std::move(paths)](const Context&) -> Load {
    std::vector<std::string> bytes(paths.size());
    std::ranges::transform(paths, bytes.begin(), read_file);
    return [paths, bytes = std::move(bytes)](const DataOptions& options, const Context& context) {
      return read_groups(
          paths, [&](std::size_t i) { return bytes[i]; }, options, context);
    };
  };
  return DataHandle(state);
}

DataHandle DataHandle::tables(std::vector<MakeTable> makers, DataReading reading) {
  if (makers.empty()) fail("the list of tables is empty");
  if (makers.size() == 1) return table(makers[0], std::move(reading));
  MakeTable stacked = [makers = std::move(makers), options = reading](const MissingMarkers& missing,
                                                                      const Context& context) {
    std::vector<Table> parts;
    std::vector<std::string> names;
    for (const MakeTable& make : makers) {
      names.push_back(fmt::format("table {}", names.size() + 1));
      parts.push_back(naming_file(names.back(), [&] { return make(missing, context); }));
    }
    return stack_groups(std::move(parts), names, options);
  };
  return table(std::move(stacked), std::move(reading));
}

DataHandle DataHandle::covariance(GivenCovariance given, DataReading reading) {
  const auto state = std::make_shared<State>(
      kInMemory, std::move(reading),
      [given = std::move(given)](const DataOptions& options, const Context& context) {
        return naming_file(kInMemory,
                           [&] { return load_covariance(given, options.typing, context); });
      });
  state->in_memory = true;
  return DataHandle(state);
}

const DataReading& DataHandle::reading() const { return state_->reading; }
const std::string& DataHandle::source() const { return state_->source; }
bool DataHandle::is_loaded() const { return state_->first != nullptr; }

DataHandle DataHandle::loaded(const Context& context) const {
  if (is_loaded()) return *this;
  const auto state = std::make_shared<State>(
      source(), reading(), state_->snapshot ? state_->snapshot(context) : state_->load);
  state->in_memory = state_->in_memory;
  DataHandle copy(state);
  state->first = copy.read({}, context);
  return copy;
}

std::shared_ptr<const LoadedData> DataHandle::read(const DataNeeds& needs,
                                                   const Context& context) const {
  if (is_loaded()) {
    if (auto whole = state_->typed(needs, context).data) return whole;
  }
  DataOptions options = adapted(reading(), needs);
  options.typing.selection.needed = needs.columns;
  auto data = state_->load_anew(options, context);
  if (is_loaded()) return data;
  if (state_->in_memory) {
    reading().warn_unused({"--delimiter", "--decimal", "--header"}, "on data in memory", context);
  }
  if (data->summary.covariance) {
    reading().warn_unused(
        {"--numeric", "--rows", "--merge-case", "--missing", "--no-default-missing"},
        "on a covariance file", context);
    if (!state_->in_memory && !reading().sample_size) {
      reading().warn_unused({"--delimiter", "--decimal", "--header"}, "on a covariance file",
                            context);
    }
  } else if (std::ranges::all_of(data->summary.columns, &ColumnSummary::categorical)) {
    reading().warn_unused({"--transform"}, "without columns of numbers", context);
  }
  return data;
}

std::pair<NamedTest, std::shared_ptr<const LoadedData>> DataHandle::test(
    const std::string& x, const std::string& y, const std::vector<std::string>& given,
    std::optional<TestKind> kind, const Context& context) const {
  DataNeeds needs{given, kind};
  needs.columns.insert(needs.columns.end(), {x, y});
  if (const Typed* typed = is_loaded() ? &state_->typed(needs, context) : nullptr;
      typed != nullptr && typed->tests) {
    return {naming_source([&] { return typed->tests->test(x, y, given, context); }), typed->data};
  }
  const auto data = read(needs, context);
  return {naming_source([&] { return test_independence(data->dataset, x, y, given, kind); }), data};
}

bool DataHandle::tests_quickly(const std::vector<std::string>& columns,
                               std::optional<TestKind> kind) const {
  const Typed* typed = is_loaded() ? state_->slot({columns, kind}).peek() : nullptr;
  return typed != nullptr && typed->tests && typed->tests->is_quick(columns);
}

}  // namespace sepset::api
