#include "sepset/causal/formula_algebra.hpp"

#include <tuple>

#include "sepset/graph/separation.hpp"
#include "sepset/graph/traversal.hpp"

namespace sepset {
namespace {

bool depends_on_any(const FormulaFactor& factor, Nodes nodes) {
  const auto is_among = [&](Node v) { return contains(nodes, v); };
  return std::ranges::any_of(factor.context, is_among) ||
         (!factor.is_sum() && std::ranges::any_of(factor.nodes, is_among));
}

// Makes an inner sum part of the outer one, unless its variables stand for other values outside it.
bool absorb_inner_sum(NodeSet& over, FormulaProduct& product) {
  const NodeSet in_use = free_variables(product);
  const auto inner = std::ranges::find_if(product, [&](const FormulaFactor& factor) {
    return factor.is_sum() && !factor.divides && depends_on_any(factor, over) &&
           intersect(factor.nodes, in_use).empty();
  });
  if (inner == product.end()) return false;
  const FormulaFactor sum = std::move(*inner);
  product.erase(inner);
  product.insert(product.end(), sum.terms.begin(), sum.terms.end());
  over = unite(over, sum.nodes);
  return true;
}

// Takes out the sum over the last variable, and over all that share a factor with one of its own.
FormulaFactor take_sum(NodeSet& over, FormulaProduct& product) {
  NodeSet own{over.back()};
  FormulaProduct terms;
  while (true) {
    const auto taken = std::stable_partition(
        product.begin(), product.end(),
        [&](const FormulaFactor& factor) { return !depends_on_any(factor, own); });
    if (taken == product.end()) break;
    const FormulaProduct more(taken, product.end());
    product.erase(taken, product.end());
    own = unite(own, intersect(free_variables(more), over));
    terms.insert(terms.end(), more.begin(), more.end());
  }
  over = subtract(over, own);
  return formula_sum(std::move(own), std::move(terms));
}

}  // namespace

FormulaAlgebra::FormulaAlgebra(const Graph& admg)
    : graph_(admg), graph_size_(admg.size() + admg.edge_count()), rank_(topological_ranks(admg)) {}

void FormulaAlgebra::spend(std::size_t work) {
  throw_if_cancelled();
  work_ += work;
  if (work_ > kMostFormulaWork) throw TooLong{};
}

// Without the given variables that do not matter.
FormulaFactor FormulaAlgebra::probability(NodeSet nodes, NodeSet given) {
  NodeSet needed;
  for (const Node v : nodes) {
    spend(graph_size_);
    const std::vector<bool> reached = connected_to(graph_, v, given);
    std::ranges::copy_if(given, std::back_inserter(needed), [&](Node u) { return reached[u]; });
  }
  return {std::move(nodes), to_set(std::move(needed))};
}

// Equal sums cancel, and P(A, B | C) / P(B | C) is P(A | B, C).
bool FormulaAlgebra::cancel_one(FormulaProduct& product) {
  for (auto below = product.begin(); below != product.end(); ++below) {
    if (!below->divides) continue;
    spend(product.size());
    const auto above = std::ranges::find_if(product, [&](const FormulaFactor& factor) {
      if (factor.divides || factor.context != below->context || factor.terms != below->terms)
        return false;
      return factor.is_sum() ? factor.nodes == below->nodes
                             : std::ranges::includes(factor.nodes, below->nodes);
    });
    if (above == product.end()) continue;
    *above = probability(subtract(above->nodes, below->nodes), unite(below->nodes, below->context));
    product.erase(below);
    std::erase_if(product, [](const FormulaFactor& factor) { return factor.nodes.empty(); });
    return true;
  }
  return false;
}

FormulaProduct FormulaAlgebra::simplified(FormulaProduct product) {
  while (cancel_one(product)) {
  }
  const std::size_t length = formula_length(product);
  if (length > kMostFormulaLength) throw TooLong{};
  spend(length);
  const auto key = [&](const FormulaFactor& factor) {
    Node last = 0;
    for (const Node v : factor.nodes) last = std::max(last, rank_[v]);
    return std::make_tuple(factor.is_sum(), -last, std::cref(factor.nodes),
                           std::cref(factor.context));
  };
  std::ranges::stable_sort(
      product, [&](const FormulaFactor& a, const FormulaFactor& b) { return key(a) < key(b); });
  return product;
}

// If the factors that depend on v are the chain rule's for one joint probability, puts that in
// their place, without v.
bool FormulaAlgebra::sum_out(Node v, FormulaProduct& product) {
  spend(product.size());
  FormulaProduct chain;
  NodeSet joint;
  for (const FormulaFactor& factor : product) {
    if (!factor.depends_on(v)) continue;
    if (factor.is_sum() || factor.divides || !intersect(factor.nodes, joint).empty()) return false;
    chain.push_back(factor);
    joint = unite(joint, factor.nodes);
  }
  if (!contains(joint, v)) return false;
  const NodeSet given = subtract(free_variables(chain), joint);
  for (NodeSet before = given; !chain.empty();) {
    const auto next = std::ranges::find_if(chain, [&](const FormulaFactor& factor) {
      return std::ranges::includes(before, factor.context);
    });
    if (next == chain.end()) return false;
    if (const NodeSet unstated = subtract(before, next->context); !unstated.empty()) {
      spend(graph_size_);
      if (!separated(graph_, next->nodes, unstated, next->context)) return false;
    }
    before = unite(before, next->nodes);
    chain.erase(next);
  }
  std::erase_if(product, [v](const FormulaFactor& factor) { return factor.depends_on(v); });
  if (joint.size() > 1) product.push_back(probability(without(joint, v), given));
  return true;
}

FormulaProduct FormulaAlgebra::summed(NodeSet over, FormulaProduct product) {
  for (bool has_changed = true; has_changed;) {
    product = simplified(std::move(product));
    has_changed = absorb_inner_sum(over, product);
    std::vector<Node> effects_first = over;
    std::ranges::sort(effects_first, std::greater(), [&](Node v) { return rank_[v]; });
    for (const Node v : effects_first) {
      if (!sum_out(v, product)) continue;
      over = without(std::move(over), v);
      has_changed = true;
    }
  }
  while (!over.empty()) {
    FormulaFactor sum = take_sum(over, product);
    spend(sum.nodes.size() * product.size());
    sum.terms = simplified(std::move(sum.terms));
    product.push_back(std::move(sum));
  }
  return simplified(std::move(product));
}

}  // namespace sepset
