// One breadth-first search over pairs (node, state), to which each question gives only its rule.
// The idea is that of CIfly (Wienöbst, Weichwald and Henckel 2025).
//
// A state says what a walk may do next, and is a set of up to eight bits whose meaning the rule
// chooses. `rule(node, state, link)` returns the state in which a walk that stands at `node` would
// arrive at `link.node`, or `kBlocked`. A node is entered again only in a state with a bit that is
// new there, so a state must allow just what its single bits allow. For example, this finds the
// nodes at the end of a walk from x that has one `<->` and otherwise follows arrows:
//
//   constexpr State kBefore = 1, kAfter = 2;
//   search.reset(graph);
//   search.add_sources(x, kBefore);
//   search.run([](Node, State state, const Link& link) {
//     if (link.ends == kArrow) return state;
//     return link.ends == kBidirected && state == kBefore ? kAfter : kBlocked;
//   });
//   search.reached(kAfter);
//
// separation.cpp has a real rule. `Reach` in traversal.hpp is the tuned case of a single state.
//
// Cost: the links of the nodes reached, once for each bit at most. Memory is kept between searches,
// so only the first one on a graph takes time in proportion to all its nodes.
#pragma once

#include "sepset/graph/graph.hpp"
#include "sepset/run/cancellation.hpp"

namespace sepset {

class Reachability {
 public:
  using State = std::uint8_t;
  static constexpr State kBlocked = 0;
  static constexpr State kAnyState = 0xff;

  /// Forgets the last search. The graph must outlive the next one.
  void reset(const Graph& graph);

  void add_sources(Nodes nodes, State state);

  /// Sets bits that no state uses at these nodes, for a rule or a goal to read in `states`.
  void tag(Nodes nodes, State bits) {
    tagged_.insert(tagged_.end(), nodes.begin(), nodes.end());
    for (const Node v : nodes) states_[v] |= bits;
  }

  /// Searches from the sources until `is_goal(node, state)` holds at the end of a walk of one edge
  /// or more, and returns whether it did.
  template <class Rule, class Goal>
  bool run(Rule&& rule, Goal&& is_goal) {
    constexpr std::size_t kPrefetchDistance = 8;
    constexpr std::size_t kStepsPerPoll = 1024;
    const Graph& graph = *graph_;
    State* const states = states_.data();
    for (std::size_t i = 0; i < count_; ++i) {
      if (i % kStepsPerPoll == 0) throw_if_cancelled();
      // On a large graph, most of the time would go into waiting for the links.
      if (i + kPrefetchDistance < count_) {
        __builtin_prefetch(graph.links(steps_[i + kPrefetchDistance].node).data());
      }
      const Step here = steps_[i];
      const std::span<const Link> links = graph.links(here.node);
      if (count_ + links.size() > steps_.size()) steps_.resize(2 * (count_ + links.size()));
      Step* const steps = steps_.data();
      std::size_t count = count_;
      for (const Link link : links) {
        // Whether a step is new is hard to predict. So each is written, and only new ones counted.
        const State state = rule(here.node, here.state, link);
        const bool is_new = (state & ~states[link.node]) != 0;
        steps[count] = {link.node, static_cast<std::int32_t>(i), link.ends, state};
        count += is_new ? 1 : 0;
        count_ = count;
        states[link.node] |= state;
        if (is_goal(link.node, state) && is_new) return true;
      }
    }
    return false;
  }

  /// Finds all that the sources reach.
  template <class Rule>
  void run(Rule&& rule) {
    run(rule, [](Node, State) { return false; });
  }

  /// The union of the states in which the search has entered a node, and of the node's tags.
  State states(Node v) const { return states_[v]; }

  /// The nodes, with the sources, that were entered with any of these bits.
  NodeSet reached(State bits = kAnyState) const;

  /// After `run` has met a goal: a shortest walk from a source to it.
  Path walk() const;

 private:
  static constexpr std::int32_t kNoStep = -1;

  struct Step {
    Node node;
    std::int32_t before;  // the step that this one continues
    Ends ends;            // of the edge between them, seen from that step's node
    State state;
  };

  const Graph* graph_ = nullptr;
  std::vector<State> states_;  // zero except at the nodes of steps_ and tagged_
  std::vector<Node> tagged_;
  std::vector<Step> steps_;  // the first count_ are in use
  std::size_t count_ = 0;
};

/// The path that leaves each node of a walk where the walk last does.
Path without_loops(const Path& walk);

}  // namespace sepset
