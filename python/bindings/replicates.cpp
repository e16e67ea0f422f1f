// A bootstrap's data and options as bytes, and replicates computed from them in another process.
// Both processes must have the same version of sepset and the same byte order.
#include <cstring>

#include "bindings/bindings.hpp"
#include "sepset/io/formats/graph_json.hpp"
#include "sepset/learn/evidence/bootstrap.hpp"

namespace sepset::python {
namespace {

struct Job {
  Dataset data;
  LearnOptions options;
  std::uint64_t seed = 0;
};

template <class T>
constexpr bool kIsPlain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Visits the parts of a value in one order, for `Packer` and `Unpacker` alike. The structured
// bindings stop compiling when a struct gains a field.
template <class Archive, class T>
void transfer(Archive& archive, T& value) {
  using Type = std::remove_const_t<T>;
  const auto each = [&](auto&... parts) { (transfer(archive, parts), ...); };
  if constexpr (kIsPlain<Type>) {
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
    if constexpr (kIsPlain<typename Type::value_type>) {
      if (!value.empty()) archive.bytes(value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& item : value) each(item);
    }
  }
}

struct Packer {
  std::string packed;

  void bytes(const void* from, std::size_t count) {
    packed.append(static_cast<const char*>(from), count);
  }
  void number(std::uint64_t value) { bytes(&value, sizeof value); }
  void length(const auto& list) { number(list.size()); }
  void presence(const auto& optional) { number(optional.has_value()); }
  void names(const Names& all) { transfer(*this, all.all()); }
};

struct Unpacker {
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
    transfer(*this, words);
    all = Names(std::move(words));
  }
};

Job unpack_job(const nb::bytes& packed) {
  Unpacker unpacker{{packed.c_str(), packed.size()}};
  std::string version;
  transfer(unpacker, version);
  if (version != SEPSET_VERSION) {
    fail("a worker has sepset " SEPSET_VERSION " and the caller has {}; install the same on both",
         version);
  }
  Job job;
  transfer(unpacker, job.data);
  transfer(unpacker, job.options);
  job.seed = unpacker.number();
  return job;
}

}  // namespace

std::string pack_job(const Dataset& data, const LearnOptions& options, std::uint64_t seed) {
  Packer packer;
  const std::string version = SEPSET_VERSION;
  transfer(packer, version);
  transfer(packer, data);
  transfer(packer, options);
  packer.number(seed);
  return std::move(packer.packed);
}

void bind_replicates(nb::module_& module) {
  nb::class_<Job>(module, "Job")
      .def(
          "replicate",
          [](const Job& job, std::size_t index) {
            return naming_file(fmt::format("in bootstrap replicate {}", index + 1), [&] {
              return format_graph_json({replicate(job.data, job.options, job.seed, index)});
            });
          },
          nb::call_guard<nb::gil_scoped_release>());
  module.def("unpack_job", unpack_job);
}

}  // namespace sepset::python
