// What is asked, and how a graph says that it can be estimated. Both name their variables, since
// the graph and the table number them differently.
#pragma once

#include <cstdint>
#include <optional>

#include "sepset/base/words.hpp"

namespace sepset {

struct EffectQuestion {
  std::string exposure;
  std::string outcome;
  /// The effect with the outcome's other causes held fixed, in place of the total one.
  bool direct = false;
  /// The user's own set to adjust for.
  std::optional<std::vector<std::string>> given = {};
  std::optional<std::string> reference = {};  ///< A level of the exposure. By default the first.
  /// The level of the outcome whose risk is wanted. By default the second of two, or each of more.
  std::optional<std::string> event = {};
};

enum class EffectMethod : std::uint8_t { no_path, adjustment, front_door, instrument, experiment };

inline constexpr Vocabulary<EffectMethod, 5> kEffectMethods{
    "method", {"no causal path", "adjustment", "front door", "instrument", "experiment"}};

struct EffectRecipe {
  EffectMethod method = EffectMethod::no_path;
  std::vector<std::string> set = {};      ///< The covariates.
  std::vector<std::string> through = {};  ///< The mediators of a front door, or the instruments.
  /// The nodes whose mechanisms it rests on. Rows where a regime acted on one are left out.
  std::vector<std::string> mechanisms = {};

  auto operator<=>(const EffectRecipe&) const = default;
};

}  // namespace sepset
