#include "sepset/imsets/imset.hpp"

#include <cmath>
#include <set>

#include "sepset/base/error.hpp"
#include "sepset/imsets/fractions.hpp"
#include "sepset/imsets/linear_program.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {
namespace {

using SparseImset = std::vector<LinearProgram::Entry>;
using WholeNumbers = std::vector<std::int64_t>;

std::vector<int> standard_imset(std::vector<int> characteristic) {
  for (int& value : characteristic) value = 1 - value;
  fold_subsets(characteristic, [](int& smaller, int larger) { smaller -= larger; });
  return characteristic;
}

SparseImset elementary_imset(const Statement& statement) {
  const int given = static_cast<int>(to_bits(statement.given));
  const int x = 1 << statement.x;
  const int y = 1 << statement.y;
  return {{given, 1}, {given | x, -1}, {given | y, -1}, {given | x | y, 1}};
}

SparseImset negated_imset(const std::vector<int>& imset) {
  SparseImset entries;
  for (int set = 0; std::cmp_less(set, imset.size()); ++set) {
    if (imset[set] != 0) entries.push_back({set, -imset[set]});
  }
  return entries;
}

std::vector<Statement> elementary_statements(Node count) {
  std::vector<Statement> statements;
  any_subset(all_nodes(count), 2, [&](Nodes pair) {
    for (NodeBits given = 0; given < NodeBits{1} << count; ++given) {
      if ((given & to_bits(pair)) == 0) statements.push_back({pair[0], pair[1], from_bits(given)});
    }
    return false;
  });
  std::ranges::sort(statements);
  return statements;
}

/// Summed over supersets, the standard imset is 1 at the missing sets, the statement's imset is 1
/// at {x, y} with any part of the given set, and both are otherwise 0. So a statement can occur in
/// a sum only if all those sets are missing.
bool covers_only_missing_sets(const Statement& statement, const std::vector<int>& characteristic) {
  const NodeBits pair = to_bits(NodeSet{statement.x, statement.y});
  const NodeBits given = to_bits(statement.given);
  for (NodeBits part = given; characteristic[pair | part] == 0; part = (part - 1) & given) {
    if (part == 0) return true;
  }
  return false;
}

void require_certificate(bool is_valid) {
  if (!is_valid) fail("the solver's answer about this imset failed its check in whole numbers");
}

/// Checks that the statements' imsets, with these weights, add up to a multiple of the imset.
void require_sum(const std::vector<Statement>& statements, const WholeNumbers& weights,
                 const std::vector<int>& imset, std::int64_t multiple) {
  WholeNumbers sum(imset.size());
  for (std::size_t j = 0; j < statements.size(); ++j) {
    require_certificate(weights[j] >= 0);
    for (const auto [set, value] : elementary_imset(statements[j])) sum[set] += weights[j] * value;
  }
  require_certificate(multiple >= 0 && std::ranges::equal(sum, imset, {}, {}, [&](int value) {
                        return multiple * value;
                      }));
}

std::int64_t inner_product(const SparseImset& imset, const WholeNumbers& function) {
  std::int64_t sum = 0;
  for (const auto [set, value] : imset) sum += value * function[set];
  return sum;
}

/// Adds what follows by the semigraphoid rule: the imsets of (a, b | K) and (a, c | K + b) add up
/// to those of (a, c | K) and (a, b | K + c), so one pair can replace the other in a sum.
void close_by_exchange(std::set<Statement>& statements, Node count) {
  const auto ordered = [](Node a, Node b, NodeSet given) {
    return Statement{std::min(a, b), std::max(a, b), std::move(given)};
  };
  const auto exchange = [&](Node a, Node b, const NodeSet& given) {
    for (const Node c : subtract(all_nodes(count), with(with(given, a), b))) {
      if (!statements.contains(ordered(a, c, with(given, b)))) continue;
      statements.insert(ordered(a, c, given));
      statements.insert(ordered(a, b, with(given, c)));
    }
  };
  for (std::size_t before = 0; before != statements.size();) {
    before = statements.size();
    for (const auto& [x, y, given] : statements) {
      exchange(x, y, given);
      exchange(y, x, given);
    }
  }
}

/// Asks for a sum that equals at most once the imset, with most weight on one statement. The last
/// column is that multiple. No weight can pass 1; a bound that is never met steadies the solver.
LinearProgram heaviest_term_program(const std::vector<Statement>& candidates, const Statement& term,
                                    const std::vector<int>& imset) {
  LinearProgram program{{}, std::vector<double>(imset.size())};
  for (const Statement& statement : candidates) {
    program.columns.push_back({elementary_imset(statement), statement == term ? -1. : 0., 2});
  }
  program.columns.push_back({negated_imset(imset), 0, 1});
  return program;
}

/// A function that is at most 0 on each candidate and at least 0 on the imset is 0 on each term of
/// any sum. So it rules out the candidates on which it is negative.
void rule_out_terms(std::vector<Statement>& candidates, const std::vector<int>& imset,
                    const WholeNumbers& function) {
  require_certificate(inner_product(negated_imset(imset), function) <= 0);
  const std::size_t ruled_out = std::erase_if(candidates, [&](const Statement& statement) {
    const std::int64_t value = inner_product(elementary_imset(statement), function);
    require_certificate(value <= 0);
    return value < 0;
  });
  require_certificate(ruled_out > 0);
}

/// No statement can occur twice, as the sums over supersets are at most 1. A graph without
/// candidates is complete, and its imset is the empty sum.
std::optional<std::vector<Statement>> decompose_imset(const std::vector<Statement>& candidates,
                                                      const std::vector<int>& imset) {
  std::vector<Statement> terms;
  if (!candidates.empty()) {
    LinearProgram program{{}, {imset.begin(), imset.end()}};
    for (const Statement& statement : candidates) {
      program.columns.push_back({elementary_imset(statement), 0, 1});
    }
    const auto chosen = solve_integer(program);
    if (!chosen) return std::nullopt;
    for (std::size_t j = 0; j < candidates.size(); ++j) {
      if (std::lround((*chosen)[j]) == 1) terms.push_back(candidates[j]);
    }
  }
  require_sum(terms, WholeNumbers(terms.size(), 1), imset, 1);
  return terms;
}

/// The terms of a sum that holds `term`, given the weights of a fractional one. A whole sum is
/// preferred, as floating point cannot carry the large denominators that the other may have.
std::vector<Statement> terms_beside(const Statement& term, const std::vector<Statement>& candidates,
                                    const std::vector<double>& fractions,
                                    const std::vector<int>& imset) {
  std::vector<int> rest = imset;
  for (const auto [set, value] : elementary_imset(term)) rest[set] -= value;
  std::vector<Statement> terms = {term};
  if (const auto others = decompose_imset(candidates, rest)) {
    terms.insert(terms.end(), others->begin(), others->end());
    return terms;
  }
  const WholeNumbers weights = clear_denominators(fractions);
  require_sum(candidates, weights, imset, weights.back());
  for (std::size_t j = 0; j < candidates.size(); ++j) {
    require_certificate(weights[j] > 0 || candidates[j] != term);
    if (weights[j] > 0) terms.push_back(candidates[j]);
  }
  return terms;
}

std::vector<Statement> represented_among(std::vector<Statement> candidates,
                                         const std::vector<Statement>& known_terms,
                                         const std::vector<int>& imset, Node count) {
  constexpr double kLeastWeight = 1e-6;
  std::set<Statement> known(known_terms.begin(), known_terms.end());
  close_by_exchange(known, count);
  while (known.size() < candidates.size()) {
    throw_if_cancelled();
    const auto term = std::ranges::mismatch(known, candidates).in2;
    const LinearOptimum optimum = solve_linear(heaviest_term_program(candidates, *term, imset));
    if (optimum.values[term - candidates.begin()] < kLeastWeight) {
      rule_out_terms(candidates, imset, clear_denominators(optimum.prices));
      continue;
    }
    const std::vector<Statement> terms = terms_beside(*term, candidates, optimum.values, imset);
    known.insert(terms.begin(), terms.end());
    close_by_exchange(known, count);
  }
  return candidates;
}

}  // namespace

ImsetAnalysis analyse_imset(const Graph& graph) {
  if (graph.size() > kMostImsetNodes) {
    fail("the graph has {} nodes, and imsets are analysed for at most {}; project it onto fewer",
         graph.size(), kMostImsetNodes);
  }
  ImsetAnalysis result;
  result.characteristic = characteristic_imset(graph);
  result.standard = standard_imset(result.characteristic);
  std::vector<Statement> candidates;
  for (const Statement& statement : elementary_statements(graph.size())) {
    if (holds(graph, statement)) result.separations.push_back(statement);
    if (covers_only_missing_sets(statement, result.characteristic)) candidates.push_back(statement);
  }
  result.decomposition = decompose_imset(candidates, result.standard);
  result.represented =
      represented_among(candidates, result.decomposition.value_or(std::vector<Statement>{}),
                        result.standard, graph.size());
  return result;
}

}  // namespace sepset
