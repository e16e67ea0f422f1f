#include "sepset/api/kept_tests.hpp"

#include "sepset/data/rows.hpp"
#include "sepset/graph/separation.hpp"

namespace sepset::api {
namespace {

// The statistics grow with the square of the columns. Past this, each test prepares its own.
constexpr Node kMostKeptColumns = 2000;
constexpr std::size_t kMostQuickCells = 100'000;

}  // namespace

KeptTests::Prepared::Prepared(const Dataset& whole, const NodeSet& nodes,
                              std::optional<TestKind> kind, const Context& context)
    : part(std::ssize(nodes) < whole.size() ? std::optional(select_variables(whole, nodes))
                                            : std::nullopt),
      data(part ? *part : whole),
      statistics(data, kind, context, Statistics::TestOnly()) {}

KeptTests::Group KeptTests::group_of(Nodes nodes) const {
  const auto count = std::ranges::count_if(nodes, [&](Node v) { return data_.is_categorical(v); });
  return count == 0 ? numbers : (count == std::ssize(nodes) ? categories : both);
}

NodeSet KeptTests::members_of(Group group) const {
  NodeSet nodes = all_nodes(data_.size());
  std::erase_if(nodes, [&](Node v) { return group != both && group_of({&v, 1}) != group; });
  return nodes;
}

bool KeptTests::depends_on_other_columns(Nodes nodes) const {
  if (kind_) return kind_ == TestKind::additive;
  const auto is_label = [&](Node v) { return data_.columns[v].kind == ColumnKind::label; };
  return group_of(nodes) != numbers && !std::ranges::all_of(nodes, is_label);
}

NamedTest KeptTests::test(const std::string& x, const std::string& y,
                          const std::vector<std::string>& given, const Context& context) const {
  if (data_.size() > kMostKeptColumns) return test_independence(data_, x, y, given, kind_);
  const NodeSet xs{data_.names.at(x, "column")};
  const NodeSet ys{data_.names.at(y, "column")};
  const NodeSet zs = data_.names.at(given, "column");
  require_disjoint(data_.names, xs, ys, zs);
  const NodeSet nodes = unite(unite(xs, ys), zs);
  if (depends_on_other_columns(nodes)) return test_independence(data_, x, y, given, kind_);
  const Group group = group_of(nodes);
  const Prepared& prepared =
      prepared_[group].get([&] { return Prepared(data_, members_of(group), kind_, context); });
  if (prepared.statistics.test_kind() == TestKind::additive)
    return test_independence(data_, x, y, given, kind_);
  const Names& names = prepared.data.names;
  return {prepared.statistics.test_kind(), x, y, data_.names.of(zs),
          prepared.statistics.test().test(names.at(x), names.at(y), names.at(given))};
}

bool KeptTests::is_quick(const std::vector<std::string>& columns) const {
  std::vector<Node> nodes;
  for (const std::string& name : columns) {
    if (const std::optional<Node> v = data_.names.find(name)) nodes.push_back(*v);
  }
  const Prepared* prepared = prepared_[group_of(nodes)].peek();
  if (prepared == nullptr || depends_on_other_columns(nodes)) return false;
  const bool reads_no_cells =
      prepared->statistics.test_kind() == TestKind::fisher_z && all_complete(data_, nodes);
  if (prepared->statistics.test_kind() == TestKind::additive) return false;
  return reads_no_cells || data_.rows * nodes.size() <= kMostQuickCells;
}

}  // namespace sepset::api
