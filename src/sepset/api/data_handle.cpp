#include "sepset/api/data_handle.hpp"

#include "sepset/api/kept_tests.hpp"

namespace sepset::api {
namespace {

using Load = std::function<LoadedData(const DataOptions&, const Context&)>;

// What messages call data in memory.
constexpr const char* kInMemory = "data";

DataOptions adapted(DataOptions options, const DataNeeds& needs) {
  TypingOptions& typing = options.typing;
  if (needs.test) adapt_typing(*needs.test, typing);
  if (needs.original_scale) typing.transform = typing.transform.value_or(Transform::none);
  return options;
}

// Whether data that were typed with the user's options alone are also typed as `typing` asks.
bool suits(const DataSummary& summary, const TypingOptions& typing) {
  return std::ranges::all_of(summary.columns, [&](const ColumnSummary& column) {
    const ColumnType type = column.categorical ? ColumnType::categorical : ColumnType::numeric;
    return (typing.all == ColumnType::automatic || typing.all == type) &&
           (typing.transform != Transform::none || column.transform == Transform::none);
  });
}

Load loading_from(DataHandle::MakeTable make) {
  return [make = std::move(make)](const DataOptions& options, const Context& context) {
    return naming_file(kInMemory, [&] {
      return load_table(make(options.typing.missing, context), options, context);
    });
  };
}

}  // namespace

// Loaded data as one kind of question needs them.
struct DataHandle::Typed {
  Typed(std::shared_ptr<const LoadedData> loaded, std::optional<TestKind> kind)
      : data(std::move(loaded)), tests(data->dataset, kind) {}

  std::shared_ptr<const LoadedData> data;
  KeptTests tests;
};

struct DataHandle::State {
  State(std::string name, DataReading options, Load loader)
      : source(std::move(name)), reading(std::move(options)), load(std::move(loader)) {}

  const Lazy<Typed>& slot(const DataNeeds& needs) const {
    return typings[needs.test ? 1 + static_cast<std::size_t>(*needs.test) : 0]
                  [needs.original_scale ? 1 : 0];
  }

  const Typed& typed(const DataNeeds& needs, const Context& context) const {
    return slot(needs).get([&] {
      const DataOptions options = adapted(reading, needs);
      if (suits(first->summary, options.typing)) return Typed(first, needs.test);
      Context new_warnings_only = context;
      new_warnings_only.on_warning = [&](const std::string& message) {
        if (std::ranges::count(first->summary.warnings, message) == 0) context.warn(message);
      };
      return Typed(std::make_shared<const LoadedData>(load(options, new_warnings_only)),
                   needs.test);
    });
  }

  std::string source;
  DataReading reading;
  Load load;
  /// Copies the cells, and returns a `Load` that reads the copy. Empty if none is needed.
  std::function<Load(const Context&)> snapshot;
  bool in_memory = false;

  /// Only of a loaded handle: the data as the user's options type them, and the other typings, by
  /// the named test and by `original_scale`.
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
  if (is_loaded()) return state_->typed(needs, context).data;
  if (state_->in_memory) {
    reading().warn_unused({"--delimiter", "--decimal", "--header"}, "on data in memory", context);
  }
  DataOptions options = adapted(reading(), needs);
  options.typing.selection.needed = needs.columns;
  auto data = std::make_shared<const LoadedData>(state_->load(options, context));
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
  if (is_loaded()) {
    const Typed& typed = state_->typed({.test = kind}, context);
    return {naming_source([&] { return typed.tests.test(x, y, given, context); }), typed.data};
  }
  DataNeeds needs{given, kind};
  needs.columns.insert(needs.columns.end(), {x, y});
  const auto data = read(needs, context);
  return {naming_source([&] { return test_independence(data->dataset, x, y, given, kind); }), data};
}

bool DataHandle::tests_quickly(const std::vector<std::string>& columns,
                               std::optional<TestKind> kind) const {
  const Typed* typed = state_->slot({.test = kind}).peek();
  return typed != nullptr && typed->tests.is_quick(columns);
}

}  // namespace sepset::api
