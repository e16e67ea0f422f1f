// Data as the operations take them. A handle cannot be changed and is cheap to copy.
//
// A handle on a file, a table in memory or a covariance matrix is read anew by each operation,
// which types only the columns that it needs. `loaded()` gives one that has read all columns once,
// and keeps the statistics of its tests.
#pragma once

#include "sepset/api/options.hpp"
#include "sepset/io/read_data.hpp"
#include "sepset/io/text/file.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset::api {

/// How to read a table and type its columns.
struct DataReading : GivenOptions, DataOptions {
  static const OptionTable<DataReading>& table();
};

/// `--test`, which also decides how the columns are typed.
Option test_option();

/// What an operation asks of the data, beyond the user's options.
struct DataNeeds {
  std::vector<std::string> columns = {};  ///< All, if empty.
  std::optional<TestKind> test = {};
};

class DataHandle {
 public:
  /// Copies a front end's columns into a table. It may be called from any thread.
  using MakeTable = std::function<Table(const MissingMarkers&, const Context&)>;

  static DataHandle file(std::string path, DataReading reading = {});
  static DataHandle table(MakeTable make, DataReading reading = {});
  /// Several with the same columns, each of which is a group.
  static DataHandle files(std::vector<std::string> paths, DataReading reading = {});
  static DataHandle tables(std::vector<MakeTable> makers, DataReading reading = {});
  static DataHandle covariance(GivenCovariance given, DataReading reading = {});

  /// Reads the data now, and gives their warnings. The result no longer depends on the source. It
  /// keeps a copy of the cells, which it types again for a named test that needs that.
  DataHandle loaded(const Context& context = {}) const;
  bool is_loaded() const;

  const DataReading& reading() const;

  /// A loaded handle may return more columns than are needed.
  std::shared_ptr<const LoadedData> read(const DataNeeds& needs, const Context& context) const;

  /// One test, with the data that it was run on.
  std::pair<NamedTest, std::shared_ptr<const LoadedData>> test(
      const std::string& x, const std::string& y, const std::vector<std::string>& given,
      std::optional<TestKind> kind, const Context& context) const;
  /// Whether that test has its statistics ready, and takes a few milliseconds at most.
  bool tests_quickly(const std::vector<std::string>& columns, std::optional<TestKind> kind) const;

  /// Returns work(), and puts the source's name before the message of any error from it.
  template <class Work>
  auto naming_source(Work&& work) const {
    return naming_file(source(), work);
  }

 private:
  struct State;
  struct Typed;

  explicit DataHandle(std::shared_ptr<const State> state) : state_(std::move(state)) {}
  const std::string& source() const;

  std::shared_ptr<const State> state_;
};

}  // namespace sepset::api
