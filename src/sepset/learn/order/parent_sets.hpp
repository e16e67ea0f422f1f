// Choosing a child's parents among the nodes that an order allows: grow, shrink and swap until the
// score stops rising.
//
// Each set of parents of a child remembers every step that would improve it, whatever the order.
// Choosing parents is then a walk over remembered sets, like the grow-shrink trees of Andrews et
// al. (2023), and one bit tells a search whether a new predecessor can matter.
//
// Cost: one batch of gains for each new set, and a hash look-up for each step.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "sepset/learn/search/problem.hpp"
#include "sepset/learn/search/tuning.hpp"
#include "sepset/stats/scores/local_score.hpp"

namespace sepset {

class ParentSet {
 public:
  /// Adds a parent, drops one, or both; the other is kNoNode.
  struct Step {
    float gain;  // single precision hides the rounding that the order of the rows causes
    Node add;
    Node drop;
  };

  Node child = kNoNode;
  NodeSet parents;

  /// For a parent set that `ParentSets::settle` returned: false if no step adds v, so that allowing
  /// v changes nothing.
  bool may_want(Node v) const { return (wanted_[v / 64 % wanted_.size()] >> v % 64 & 1) != 0; }

 private:
  friend class ParentSets;

  std::vector<Step> additions_;                 // the best first
  mutable std::atomic<bool> reviewed_ = false;  // the rest is written once, before this is set
  mutable double value_ = 0;
  // When orders are compared, each parent costs the score's bias, but at most half of its own gain.
  mutable double bias_penalty_ = 0;
  mutable std::vector<Step> revisions_;  // the steps that drop a parent
  mutable std::array<std::uint64_t, 4> wanted_{};
};

using ParentSetPtr = std::shared_ptr<const ParentSet>;

/// Safe to use from many threads. Its memory is bounded, and what it forgets changes no result.
class ParentSets {
 public:
  /// Each child first tries only the `breadth` candidates that suit it best as a single parent.
  ParentSets(const Problem& problem, const LocalScore& score, std::size_t breadth);

  const ScoreTraits& traits() const { return traits_; }

  /// Frees the parent sets in parallel, which the destructor does not.
  void forget();

  /// Tries all other nodes against these parents of each child, and makes the promising ones
  /// candidates. ParentSets obtained before are then out of date.
  void widen(const std::vector<NodeSet>& parents);

  ParentSetPtr get(Node child, NodeSet parents);
  ParentSetPtr after(const ParentSet& set, const ParentSet::Step& step);

  double value(const ParentSet& set) const {
    return complete_ && set.reviewed_ ? set.value_ : score_.value(set.child, set.parents, {});
  }

  /// What replacing some settled parent sets by others of the same children does to the score. With
  /// missing values, all are scored on the rows that have all their variables; NaN if too few do.
  double gain(std::span<const ParentSet* const> before,
              std::span<const ParentSet* const> after) const;

  /// Takes improving steps from `set` whose new parents pass `allowed`. Where gains only estimate
  /// the score, they can lead in a circle, and then the best set on the way is taken.
  template <class Allowed>
  ParentSetPtr settle(ParentSetPtr set, const Allowed& allowed) {
    const auto first = [&](const std::vector<ParentSet::Step>& steps) {
      const auto step = std::find_if(steps.begin(), steps.end(), [&](const ParentSet::Step& s) {
        return s.add == kNoNode || allowed(s.add);
      });
      return step == steps.end() ? nullptr : &*step;
    };
    ParentSetPtr best;
    for (int count = 0;; ++count) {
      const bool is_last = count > tuning::kMostParentSteps;
      const ParentSet::Step* step = is_last ? nullptr : first(set->additions_);
      if (step == nullptr) {
        step = first(revisions(*set));
        if (step == nullptr) return set;
        if (!best || !(best->value_ >= set->value_)) best = set;
        if (is_last) return best;
      }
      set = after(*set, *step);
    }
  }

 private:
  // One child's parent sets by their hash, with open addressing.
  class alignas(64) Table {
   public:
    ParentSetPtr find(std::uint64_t hash);
    /// Returns the parent set that then has this hash. Past `most` parent sets, it forgets the
    /// others.
    ParentSetPtr add(std::uint64_t hash, ParentSetPtr set, std::size_t most);
    void clear();

    std::mutex lock;

   private:
    using Slot = std::pair<std::uint64_t, ParentSetPtr>;

    Slot& slot_of(std::uint64_t hash);

    std::vector<Slot> slots_ = std::vector<Slot>(2);
    std::size_t count_ = 0;
  };

  std::vector<ParentSet::Step> steps_to(Node child, Nodes parents, Nodes candidates,
                                        double least) const;
  NodeSet eligible(Node child) const;
  Nodes other_candidates(Node child, Nodes parents) const;
  void find_rivals(const ParentSet& set, std::vector<LocalScore::Rival>& rivals);
  void review(const ParentSet& set);
  const std::vector<ParentSet::Step>& revisions(const ParentSet& set) {
    if (!set.reviewed_.load(std::memory_order_acquire)) review(set);
    return set.revisions_;
  }

  const Problem& problem_;
  const LocalScore& score_;
  bool complete_;
  ScoreTraits traits_;
  std::vector<NodeSet> candidates_;
  std::vector<Table> tables_;  // by child
};

}  // namespace sepset
