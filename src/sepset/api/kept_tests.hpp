// Many tests on one dataset, each with the result of `test_independence`. That function prepares
// the statistics of a test's columns every time. Here they are prepared once for the numbers, once
// for the categories and once for all columns, each when a test first needs them. The additive
// model is fitted to the columns of each test, so nothing of it is kept.
#pragma once

#include <array>

#include "sepset/api/lazy.hpp"
#include "sepset/stats/statistics.hpp"

namespace sepset::api {

class KeptTests {
 public:
  /// The data must outlive this.
  KeptTests(const Dataset& data, std::optional<TestKind> kind) : data_(data), kind_(kind) {}

  NamedTest test(const std::string& x, const std::string& y, const std::vector<std::string>& given,
                 const Context& context) const;

  /// Whether a test of these columns has its statistics, and reads few cells or none.
  bool is_quick(const std::vector<std::string>& columns) const;

 private:
  enum Group : std::uint8_t { numbers, categories, both };

  struct Prepared {
    Prepared(const Dataset& whole, const NodeSet& nodes, std::optional<TestKind> kind,
             const Context& context);

    std::optional<Dataset> part;  // absent if the group is the whole
    const Dataset& data;
    Statistics statistics;
  };

  /// Whether the model of these columns could change with the columns beside them.
  bool depends_on_other_columns(Nodes nodes) const;
  Group group_of(Nodes nodes) const;
  NodeSet members_of(Group group) const;

  const Dataset& data_;
  std::optional<TestKind> kind_;
  std::array<Lazy<Prepared>, 3> prepared_;
};

}  // namespace sepset::api
