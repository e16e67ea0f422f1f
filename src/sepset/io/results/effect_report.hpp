// The estimates of an effect, in words and as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "sepset/effects/effect.hpp"

namespace sepset {

std::string describe(const EffectStudy& study);
nlohmann::ordered_json effect_json(const EffectStudy& study);

}  // namespace sepset
