#include "sepset/io/results/figures.hpp"

#include <nlohmann/json.hpp>

#include "sepset/data/cells.hpp"

namespace sepset {
namespace {

using Json = nlohmann::ordered_json;

// As many digits as a plot needs to tell the values apart, and few enough to keep the file small.
Json plotted_numbers(const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  const double offset = high > low ? std::log10(std::max(-low, high) / (high - low)) : 0;
  const int digits = 4 + static_cast<int>(offset > 0 ? std::min(offset, 12.0) : 0);
  Json list = Json::array();
  for (const double value : values)
    list.push_back(parse_number(fmt::format("{:.{}g}", value, digits)).value_or(NAN));
  return list;
}

Json relation_json(const Names& names, const Relation& relation) {
  Json json = {
      {"x", names[relation.x]}, {"y", names[relation.y]}, {"given", names.of(relation.given)}};
  if (relation.is_within_regimes) json["within_regimes"] = true;
  if (relation.y_is_position) json["y_is_position"] = true;
  std::vector<double> means;
  for (const Relation::Bin& bin : relation.bins) {
    json["rows"].push_back(bin.rows);
    if (relation.x_is_categorical) json["levels"].push_back(bin.level);
    means.push_back(bin.mean);
  }
  if (!relation.x_is_categorical) json["at"] = plotted_numbers(means);
  for (const Relation::Series& series : relation.series) {
    Json entry = {{"means", plotted_numbers(series.means)}};
    if (!series.errors.empty()) entry["se"] = plotted_numbers(series.errors);
    if (series.level) entry["level"] = *series.level;
    json["series"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

void put_figures(const Analysis& analysis, Json& json) {
  const Learned& learned = analysis.learned;
  const Names& names = learned.diagram.graph.names();
  const KnowledgeSpec& stated = learned.options.knowledge;
  if (!stated.tiers.empty()) {
    const Knowledge knowledge(names, stated, learned.time);
    std::map<int, std::vector<std::string>> tiers;
    for (Node v = 0; v < names.size(); ++v) {
      if (knowledge.tier(v) != Knowledge::kNoTier && learned.time.lag(v) == 0)
        tiers[knowledge.tier(v)].push_back(names[v]);
    }
    for (const auto& entry : tiers) json["tiers"].push_back(entry.second);
  }
  for (const Relation& relation : analysis.relations)
    json["relations"].push_back(relation_json(names, relation));
}

}  // namespace sepset
