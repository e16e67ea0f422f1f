// The graph classes and the headers of graph files, with one table of facts for each. Nothing else
// depends on the order of these enums. classes.hpp has the constraints that define the classes.
#pragma once

#include <cstdint>

#include "sepset/base/words.hpp"

namespace sepset {

enum class GraphClass : std::uint8_t { dag, amp, mvr, mamp, mag, ancestral, admg };

/// The header. `dag` allows `<->` for a hidden common parent; in `pdag`, `--` is an unknown
/// direction; `mvr` may have `--` in the same sense, as its essential graphs do.
enum class Kind : std::uint8_t { dag, pdag, mag, pag, mamp, amp, mvr };

struct ClassTraits {
  GraphClass value;
  std::string_view name;     ///< As users type it.
  std::string_view reading;  ///< As answers name it.
  bool has_lines;            ///< Whether it has `--` edges. Every class has `->`.
  bool has_bidirected;       ///< Whether it has `<->` edges.
  bool is_chain;             ///< Whether all its graphs are MAMP chain graphs.
  bool is_maximal;           ///< Whether some set separates each non-adjacent pair.
  Kind member_kind;          ///< The header of one of its graphs.
  Kind essential_kind;       ///< The header of such a graph's essential graph or PAG.
};

/// From narrow to wide: a graph without a header is read as the first class that it fits.
// clang-format off
inline constexpr std::array<ClassTraits, 7> kClassTraits{{
  // value                name         reading             --     <->    chain  maximal  member      essential
  {GraphClass::dag,       "dag",       "DAG",              false, false, true,  true,    Kind::dag,  Kind::pdag},
  {GraphClass::amp,       "amp",       "AMP chain graph",  true,  false, true,  true,    Kind::amp,  Kind::amp},
  {GraphClass::mvr,       "mvr",       "MVR chain graph",  false, true,  true,  true,    Kind::mvr,  Kind::mvr},
  {GraphClass::mamp,      "mamp",      "MAMP chain graph", true,  true,  true,  true,    Kind::mamp, Kind::mamp},
  {GraphClass::mag,       "mag",       "MAG",              true,  true,  false, true,    Kind::mag,  Kind::pag},
  {GraphClass::ancestral, "ancestral", "ancestral graph",  true,  true,  false, false,   Kind::mag,  Kind::pag},
  {GraphClass::admg,      "admg",      "ADMG",             false, true,  false, false,   Kind::dag,  Kind::pag},
}};
// clang-format on

struct KindTraits {
  Kind value;
  std::string_view name;
  GraphClass family;  ///< The class of the graphs that such a diagram usually stands for.
};

inline constexpr std::array<KindTraits, 7> kKindTraits{{
    {Kind::dag, "dag", GraphClass::dag},
    {Kind::pdag, "pdag", GraphClass::dag},
    {Kind::mag, "mag", GraphClass::mag},
    {Kind::pag, "pag", GraphClass::mag},
    {Kind::mamp, "mamp", GraphClass::mamp},
    {Kind::amp, "amp", GraphClass::amp},
    {Kind::mvr, "mvr", GraphClass::mvr},
}};

/// The names in a table. It fails to compile unless row i describes the enum's value i.
template <class Traits, std::size_t N>
consteval auto vocabulary_of(std::string_view what, const std::array<Traits, N>& table) {
  Vocabulary<decltype(Traits::value), N> vocabulary{what, {}};
  for (std::size_t i = 0; i < N; ++i) {
    if (static_cast<std::size_t>(table[i].value) != i) throw Error("a row is out of place");
    vocabulary.words[i] = table[i].name;
  }
  return vocabulary;
}

inline constexpr auto kGraphClasses = vocabulary_of("class", kClassTraits);
inline constexpr auto kKinds = vocabulary_of("graph kind", kKindTraits);

constexpr const ClassTraits& traits_of(GraphClass family) {
  return kClassTraits[static_cast<std::size_t>(family)];
}
constexpr const KindTraits& traits_of(Kind kind) {
  return kKindTraits[static_cast<std::size_t>(kind)];
}

constexpr bool is_chain_class(GraphClass family) { return traits_of(family).is_chain; }
constexpr bool is_maximal(GraphClass family) { return traits_of(family).is_maximal; }
constexpr Kind member_kind(GraphClass family) { return traits_of(family).member_kind; }
constexpr Kind essential_kind(GraphClass family) { return traits_of(family).essential_kind; }

}  // namespace sepset
