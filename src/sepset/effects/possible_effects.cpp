#include "sepset/effects/possible_effects.hpp"

#include <list>

#include "sepset/causal/adjustment_sets.hpp"
#include "sepset/causal/front_door.hpp"
#include "sepset/causal/identification.hpp"
#include "sepset/causal/instruments.hpp"
#include "sepset/effects/orientations.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

std::string fault_in_brief(const Adjustment& adjustment, const AdjustmentFault& fault) {
  const Graph& member = adjustment.graph().member();
  const std::string node = fault.node == kNoNode ? "" : member.names()[fault.node];
  switch (fault.cause) {
    case AdjustmentFault::Cause::unsettled:
      return fmt::format("the graph leaves open whether {} is a cause without a hidden common one",
                         member.describe(fault.path.front()));
    case AdjustmentFault::Cause::forbidden:
      return fmt::format("{} is on a causal path, or follows from one", node);
    case AdjustmentFault::Cause::unusable:
      return fmt::format("{} is latent, or not in the table", node);
    case AdjustmentFault::Cause::missing:
      return fmt::format("it lacks {}", node);
    case AdjustmentFault::Cause::open_path:
      break;
  }
  return fmt::format("the path {} stays open", member.describe(fault.path));
}

// One question, put to graphs on the same nodes.
class RecipeFinder {
 public:
  RecipeFinder(const CausalGraph& graph, const EffectQuestion& question,
               const EffectResources& resources)
      : x(graph.names().at(question.exposure)),
        y(graph.names().at(question.outcome)),
        names_(graph.names()),
        resources_(resources),
        query_{{x}, {y}, question.direct, resources.always, resources.lacking} {
    if (question.given) given_ = unite(names_.at(*question.given), resources.always);
    if (given_ && (contains(*given_, x) || contains(*given_, y)))
      fail("--given must have neither the exposure nor the outcome");
  }

  Adjustment adjustment_in(const CausalGraph& graph) const { return {graph, query_}; }

  bool serves(const PossibleEffect& effect, const Adjustment& adjustment) const {
    return effect.recipe && effect.recipe->method == EffectMethod::adjustment &&
           adjustment.may_have_effect() && adjustment.is_valid(names_.at(effect.recipe->set));
  }

  PossibleEffect effect_by(const Adjustment& adjustment) const {
    if (!adjustment.may_have_effect()) return {EffectRecipe{}};
    const CausalGraph& graph = adjustment.graph();
    PossibleEffect effect;
    const std::optional<AdjustmentFault> fault = given_ ? adjustment.check(*given_) : std::nullopt;
    if (fault) {
      effect.why_not = fmt::format("{} is no valid set: {}", names_.braced(*given_),
                                   fault_in_brief(adjustment, *fault));
    } else if (const std::optional<NodeSet> set = given_ ? given_ : best_set(adjustment)) {
      effect.recipe = {
          EffectMethod::adjustment, names_.of(*set), {}, mechanisms(graph, *set, false)};
    } else if (!(effect.recipe = other_recipe(graph))) {
      effect.why_not =
          "no set serves for adjustment" +
          std::string(takes_others(graph) ? ", and there is no front door or instrument: " : ": ") +
          fault_in_brief(adjustment, why_no_set(adjustment)) + formula_note(graph);
    }
    const Graph& member = graph.member();
    const NodeSet causes = ancestors(member, Nodes(&y, 1));
    effect.route =
        names_.of(query_.direct ? member.parents(y) : intersect(member.linked(x, kArrow), causes));
    return effect;
  }

  const Node x;
  const Node y;

 private:
  // The optimal one, unless holes take many more rows from it than from a minimal one.
  std::optional<NodeSet> best_set(const Adjustment& adjustment) const {
    constexpr double kWorthKeeping = 1.5;
    constexpr int kMostTried = 20;
    const std::optional<OptimalSet> optimal = optimal_set(adjustment);
    if (!optimal) return std::nullopt;
    NodeSet best = optimal->nodes;
    if (!resources_.rows_with) return best;
    const auto rows = [&](const NodeSet& set) {
      return static_cast<double>(resources_.rows_with(set));
    };
    double most = kWorthKeeping * rows(best);
    if (most >= rows({})) return best;
    int tried = 0;
    for_each_minimal_set(adjustment, [&](const NodeSet& set) {
      if (const double kept = rows(set); kept > most) {
        best = set;
        most = kept;
      }
      return ++tried < kMostTried;
    });
    return best;
  }

  std::string formula_note(const CausalGraph& graph) const {
    if (query_.direct || !subtract(resources_.lacking, graph.latent()).empty() ||
        !identify_effect(graph, {x}, {y}).method) {
      return "";
    }
    return "; `identify` has a formula for the effect, but not one that is estimated here";
  }

  bool takes_others(const CausalGraph& graph) const {
    return graph.kind() == CausalKind::diagram && !query_.direct && graph.time().empty();
  }

  std::optional<EffectRecipe> other_recipe(const CausalGraph& graph) const {
    if (!takes_others(graph)) return std::nullopt;
    const NodeSet usable = subtract(
        all_nodes(names_.size()), unite(unite(resources_.lacking, graph.latent()), to_set({x, y})));
    if (const auto door = find_front_door(graph.member(), usable, Nodes(&x, 1), Nodes(&y, 1));
        door && intersect(door->mediators, resources_.always).empty()) {
      return EffectRecipe{EffectMethod::front_door, names_.of(door->covariates),
                          names_.of(door->mediators), mechanisms(graph, door->covariates, true)};
    }
    std::vector<Instrument> instruments = find_instruments(graph.member(), usable, x, y);
    std::erase_if(instruments,
                  [&](const Instrument& one) { return contains(resources_.always, one.node); });
    if (instruments.empty()) return std::nullopt;
    // One that is not next to the exposure adds little to those that are.
    const NodeSet& given = instruments[0].given;
    NodeSet nodes = {instruments[0].node};
    for (const auto& [node, own] : instruments) {
      if (own == given && graph.member().adjacent(node, x)) nodes = with(nodes, node);
    }
    return EffectRecipe{EffectMethod::instrument, names_.of(given), names_.of(nodes),
                        mechanisms(graph, given, true)};
  }

  // The outcome, its causes that the set does not screen off, and members of the set whose errors
  // are tied to others.
  std::vector<std::string> mechanisms(const CausalGraph& graph, const NodeSet& set,
                                      bool with_exposure) const {
    Reach reach(names_.size());
    NodeSet nodes = reach.from(graph.marks(), y, [&](const Link& to) {
      return to.node != x && !contains(set, to.node) && may_be_arrow(to.ends.reversed());
    });
    for (const Node v : set) {
      if (std::ranges::any_of(graph.member().links(v), kSideways)) nodes.push_back(v);
    }
    if (with_exposure) nodes.push_back(x);
    return names_.of(to_set(std::move(nodes)));
  }

  Names names_;
  const EffectResources& resources_;
  AdjustmentQuery query_;
  std::optional<NodeSet> given_;
};

// Drops a choice from a way where the opposite choice, with some of its others, is a way too.
std::vector<ArrowChoices> simplified(std::vector<ArrowChoices> ways) {
  for (ArrowChoices& way : ways) std::ranges::sort(way);
  const auto covers = [&](const ArrowChoices& way) {
    return std::ranges::any_of(ways,
                               [&](auto& other) { return std::ranges::includes(way, other); });
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (ArrowChoices& way : ways) {
      for (std::size_t i = way.size(); i-- > 0;) {
        ArrowChoices opposite = way;
        opposite[i].is_arrow = !opposite[i].is_arrow;
        if (!covers(opposite)) continue;
        way.erase(way.begin() + static_cast<std::ptrdiff_t>(i));
        changed = true;
      }
    }
  }
  std::ranges::stable_sort(ways, {}, &ArrowChoices::size);
  std::vector<ArrowChoices> all = std::exchange(ways, {});
  for (ArrowChoices& way : all) {
    if (!covers(way)) ways.push_back(std::move(way));
  }
  return ways;
}

std::string condition_of(const std::vector<ArrowChoices>& ways, const CausalGraph& graph) {
  constexpr std::size_t kMostShown = 4;
  const bool is_dag = graph.family() == GraphClass::dag;
  std::vector<std::string> alternatives;
  for (ArrowChoices way : simplified(ways)) {
    std::stable_partition(way.begin(), way.end(), std::mem_fn(&ArrowChoice::is_arrow));
    std::vector<std::string> parts;
    for (const auto& [from, to, is_arrow] : way) {
      parts.push_back(fmt::format("{}{} {} {}", is_arrow || is_dag ? "" : "not ",
                                  graph.names()[from], !is_arrow && is_dag ? "<-" : "->",
                                  graph.names()[to]));
    }
    alternatives.push_back(join(parts, " and "));
  }
  if (const std::size_t count = alternatives.size(); count > kMostShown) {
    alternatives.resize(kMostShown - 1);
    alternatives.push_back(counted(count - alternatives.size(), "other way"));
  }
  return join(alternatives, ", or ");
}

// One effect, with the ways that lead to it and the member of the first.
struct EffectCase {
  EffectCase(const RecipeFinder& finder, const Diagram& member)
      : graph(member), adjustment(finder.adjustment_in(graph)) {}

  CausalGraph graph;
  Adjustment adjustment;
  PossibleEffect effect = {};
  std::vector<ArrowChoices> ways = {};
};

bool same_recipe(const std::optional<EffectRecipe>& a, const std::optional<EffectRecipe>& b) {
  if (!a || !b) return !a && !b;
  return a->method == b->method && a->set == b->set && a->through == b->through;
}

// Adds a member as a new case, or to the earlier one that has its effect.
void add_case(std::list<EffectCase>& cases, const RecipeFinder& finder, const ArrowChoices& way,
              const Diagram& member) {
  EffectCase& own = cases.emplace_back(finder, member);
  const auto last = std::prev(cases.end());
  auto same = std::find_if(cases.begin(), last, [&](const EffectCase& other) {
    return finder.serves(other.effect, own.adjustment);
  });
  if (same == last) {
    own.effect = finder.effect_by(own.adjustment);
    same = std::find_if(cases.begin(), last, [&](const EffectCase& other) {
      return same_recipe(other.effect.recipe, own.effect.recipe) ||
             finder.serves(own.effect, other.adjustment);
    });
  }
  same->ways.push_back(way);
  if (same != last) cases.pop_back();
}

}  // namespace

PossibleEffects possible_effects(const CausalGraph& graph, const Diagram& diagram,
                                 const EffectQuestion& question, const EffectResources& resources) {
  const RecipeFinder finder(graph, question, resources);
  const Adjustment adjustment = finder.adjustment_in(graph);
  const bool is_ancestral = graph.kind() == CausalKind::ancestral;
  if (graph.is_one_graph() || adjustment.is_amenable() ||
      (is_ancestral && !(graph.marks().has_circles() && graph.time().empty()))) {
    return {{finder.effect_by(adjustment)}};
  }
  std::list<EffectCase> cases;
  PossibleEffects found;
  found.is_complete = for_each_orientation(graph, diagram, finder.x, finder.y, question.direct,
                                           [&](const ArrowChoices& way, const Diagram& member) {
                                             add_case(cases, finder, way, member);
                                             return cases.size() + 1 < kMostPossibleEffects;
                                           });
  for (EffectCase& one : cases) {
    if (cases.size() > 1 || is_ancestral) one.effect.condition = condition_of(one.ways, graph);
    found.effects.push_back(std::move(one.effect));
  }
  // A PAG that is not amenable stands for some DAG in which a hidden cause confounds a first arrow.
  const auto has_recipe = [](const PossibleEffect& one) { return one.recipe.has_value(); };
  if (cases.empty() || (is_ancestral && std::ranges::all_of(found.effects, has_recipe)))
    found.effects.push_back(finder.effect_by(adjustment));
  std::ranges::stable_sort(found.effects, {}, [](const PossibleEffect& one) {
    return !one.recipe ? 2 : (one.recipe->method == EffectMethod::no_path ? 1 : 0);
  });
  return found;
}

}  // namespace sepset
