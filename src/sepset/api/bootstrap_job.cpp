#include "sepset/api/bootstrap_job.hpp"

#include <cstring>

#include "sepset/io/formats/graph_json.hpp"
#include "sepset/io/text/file.hpp"

namespace sepset::api {
namespace {

template <class T>
constexpr bool kIsPlainJobPart = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Visits the parts of a value in one order, for `JobPacker` and `JobUnpacker` alike. The structured
// bindings stop compiling when a struct gains a field.
template <class Archive, class T>
void transfer_job_part(Archive& archive, T& value) {
  using Type = std::remove_const_t<T>;
  const auto each = [&](auto&... parts) { (transfer_job_part(archive, parts), ...); };
  if constexpr (kIsPlainJobPart<Type>) {
    archive.bytes(&value, sizeof value);
  } else if constexpr (std::is_same_v<Type, Names>) {
    archive.names(value);
  } else if constexpr (std::is_same_v<Type, Dataset>) {
    auto& [names, file_order, rows, columns, covariance, row_facts] = value;
    each(names, file_order, rows, columns, covariance, row_facts);
  } else if constexpr (std::is_same_v<Type, RowFacts>) {
    auto& [source, weight, group, step, regime, regimes, has_targets, lags, is_serial] = value;
    each(source, weight, group, step, regime, regimes, has_targets, lags, is_serial);
  } else if constexpr (std::is_same_v<Type, Regime>) {
    auto& [name, targets] = value;
    each(name, targets);
  } else if constexpr (std::is_same_v<Type, Column>) {
    auto& [kind, levels, codes, values, missing, is_declared, keeps_scale] = value;
    each(kind, levels, codes, values, missing, is_declared, keeps_scale);
  } else if constexpr (std::is_same_v<Type, LearnOptions>) {
    auto& [family, search, test, alpha, penalty, max_depth, knowledge, model, skip, undirected] =
        value;
    each(family, search, test, alpha, penalty, max_depth, knowledge, model, skip, undirected);
  } else if constexpr (std::is_same_v<Type, KnowledgeSpec>) {
    auto& [tiers, forbidden, required, adjacent, apart, causeless] = value;
    each(tiers, forbidden, required, adjacent, apart, causeless);
  } else if constexpr (std::is_same_v<Type, KnowledgeSpec::Tier>) {
    auto& [names, no_edges_within, causes_only_next] = value;
    each(names, no_edges_within, causes_only_next);
  } else if constexpr (requires { value.first; }) {
    each(value.first, value.second);
  } else if constexpr (requires { value.has_value(); }) {
    archive.presence(value);
    if (value) each(*value);
  } else {
    archive.length(value);
    if constexpr (kIsPlainJobPart<typename Type::value_type>) {
      if (!value.empty()) archive.bytes(value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& item : value) each(item);
    }
  }
}

struct JobPacker {
  std::string packed;

  void bytes(const void* from, std::size_t count) {
    packed.append(static_cast<const char*>(from), count);
  }
  void number(std::uint64_t value) { bytes(&value, sizeof value); }
  void length(const auto& list) { number(list.size()); }
  void presence(const auto& optional) { number(optional.has_value()); }
  void names(const Names& all) { transfer_job_part(*this, all.all()); }
};

struct JobUnpacker {
  std::string_view rest;

  void bytes(void* to, std::size_t count) {
    if (count > rest.size()) fail("the data of the bootstrap were cut short on their way");
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  }
  std::uint64_t number() {
    std::uint64_t value = 0;
    bytes(&value, sizeof value);
    return value;
  }
  void length(auto& list) { list.resize(number()); }
  void presence(auto& optional) {
    if (number() != 0) optional.emplace();
  }
  void names(Names& all) {
    std::vector<std::string> words;
    transfer_job_part(*this, words);
    all = Names(std::move(words));
  }
};

}  // namespace

std::string BootstrapJob::pack(const Dataset& data, const LearnOptions& options, std::uint64_t seed,
                               const std::string& version) {
  JobPacker packer;
  transfer_job_part(packer, version);
  transfer_job_part(packer, data);
  transfer_job_part(packer, options);
  packer.number(seed);
  return std::move(packer.packed);
}

BootstrapJob::BootstrapJob(std::string_view packed, const std::string& version) {
  JobUnpacker unpacker{packed};
  std::string callers;
  transfer_job_part(unpacker, callers);
  if (callers != version)
    fail("a worker has sepset {} and the caller has {}; install the same on both", version,
         callers);
  transfer_job_part(unpacker, data_);
  transfer_job_part(unpacker, options_);
  seed_ = unpacker.number();
}

std::string BootstrapJob::replicate(std::size_t index) const {
  return naming_file(fmt::format("in bootstrap replicate {}", index + 1), [&] {
    return format_graph_json({sepset::replicate(data_, options_, seed_, index)});
  });
}

}  // namespace sepset::api
