// Choosing a child's parents among the nodes that an order allows: grow, shrink and swap until the
// score stops rising.
//
// A family, a child with one set of parents, remembers every step that would improve it, whatever
// the order. Choosing parents is then a walk over remembered families, like the grow-shrink trees
// of Andrews et al. (2023), and a search can tell at a glance whether a new predecessor matters.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "sepset/learn/search/problem.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class Family {
 public:
  /// Adds a parent, drops one, or both; the other is kNoNode.
  struct Step {
    float gain;  // single precision hides the rounding that the order of the rows causes
    Node add;
    Node drop;
  };

  Node child = kNoNode;
  NodeSet parents;
  double value = 0;

  /// For a family that `Families::settle` returned: false if no step adds v, so that allowing v
  /// changes nothing.
  bool may_want(Node v) const { return (wanted_[v / 64 % wanted_.size()] >> v % 64 & 1) != 0; }

 private:
  friend class Families;

  std::vector<Step> additions_;                 // the best first
  mutable std::atomic<bool> reviewed_ = false;  // the rest is written once, before this is set
  // When orders are compared, each parent costs the score's bias, but at most half of its own gain.
  mutable double toll_ = 0;
  mutable std::vector<Step> revisions_;  // the steps that drop a parent
  mutable std::array<std::uint64_t, 4> wanted_{};
};

using FamilyPtr = std::shared_ptr<const Family>;

/// Safe to use from many threads. Its memory is bounded, and what it forgets changes no result.
class Families {
 public:
  /// Each child first tries only the candidates that suit it best as a single parent.
  Families(const Problem& problem, const LocalScore& score);

  const ScoreTraits& traits() const { return traits_; }

  /// Frees the families in parallel, which the destructor does not.
  void forget();

  /// Tries all other nodes against these parents of each child, and makes the promising ones
  /// candidates. Families obtained before are then out of date.
  void widen(const std::vector<NodeSet>& parents);

  FamilyPtr get(Node child, const NodeSet& parents);

  /// What replacing some settled families by others of the same children does to the score. With
  /// missing values, all are scored on the rows that have all their variables; NaN if too few do.
  double gain(std::span<const Family* const> before, std::span<const Family* const> after) const;

  /// Takes improving steps from `family` whose new parents pass `allowed`.
  template <class Allowed>
  FamilyPtr settle(FamilyPtr family, const Allowed& allowed) {
    const auto first = [&](const std::vector<Family::Step>& steps) {
      const auto step = std::find_if(steps.begin(), steps.end(), [&](const Family::Step& s) {
        return s.add == kNoNode || allowed(s.add);
      });
      return step == steps.end() ? nullptr : &*step;
    };
    // Gains from tests need not be differences of one score, and could lead in a circle.
    for (int count = 0;; ++count) {
      const Family::Step* step = first(family->additions_);
      if (step == nullptr || count > kMostSteps) step = first(revisions(*family));
      if (step == nullptr || count > kMostSteps) return family;
      family = after(*family, *step);
    }
  }

 private:
  static constexpr int kMostSteps = 200;

  // One child's families by their hash, with open addressing.
  class alignas(64) Shelf {
   public:
    FamilyPtr find(std::uint64_t hash);
    /// Returns the family that then has this hash. Past `most` families, it forgets the others.
    FamilyPtr add(std::uint64_t hash, FamilyPtr family, std::size_t most);
    void clear();

    std::mutex lock;

   private:
    using Slot = std::pair<std::uint64_t, FamilyPtr>;

    Slot& slot_of(std::uint64_t hash);

    std::vector<Slot> slots_ = std::vector<Slot>(2);
    std::size_t count_ = 0;
  };

  std::vector<Family::Step> steps_to(Node child, Nodes parents, Nodes candidates,
                                     double least) const;
  NodeSet eligible(Node child) const;
  FamilyPtr after(const Family& family, const Family::Step& step);
  void review(const Family& family);
  const std::vector<Family::Step>& revisions(const Family& family) {
    if (!family.reviewed_.load(std::memory_order_acquire)) review(family);
    return family.revisions_;
  }

  const Problem& problem_;
  const LocalScore& score_;
  bool complete_;
  ScoreTraits traits_;
  std::vector<NodeSet> candidates_;
  std::vector<Shelf> shelves_;  // by child
};

}  // namespace sepset
