// Exact counts of members, and a record of how they add up, from which members can be drawn.
//
// A count is a sum over cases. Each case gives some edges their types, and leaves the others to
// counts that multiply. Taking each case in proportion to its share of the sum gives every member
// the same chance, up to the rounding of the shares.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "sepset/base/random.hpp"
#include "sepset/graph/graph.hpp"

namespace sepset {

using MemberCount = boost::multiprecision::cpp_int;

/// The logarithm of the ratio of two positive counts, which may be past the range of a double.
double log_ratio(const MemberCount& numerator, const MemberCount& denominator);

/// A product of many counts. Small factors are gathered first, since each multiplication takes as
/// long as the product is large.
class CountProduct {
 public:
  void multiply(const MemberCount& factor);
  MemberCount value() const { return earlier_ * recent_; }

 private:
  MemberCount earlier_ = 1;
  MemberCount recent_ = 1;
};

struct Subtotal {
  static constexpr std::int32_t kNoCase = -1;

  MemberCount count = 0;
  std::int32_t last_case = kNoCase;  ///< In the `Cases` that made it.
};

class Cases {
 public:
  /// A count alone needs no record.
  explicit Cases(bool keeps_record) : keeps_record_(keeps_record) {}

  /// Adds to the sum the case that has these edges, and any choice from each factor.
  void add(Subtotal& sum, std::span<const Edge> edges, std::span<const Subtotal* const> factors);

  /// The edges of one of the choices that the subtotal counts.
  std::vector<Edge> draw(const Subtotal& subtotal, Random& random) const;

 private:
  struct Case {
    double share;  // of itself and the earlier cases of its sum
    std::int32_t earlier;
    std::uint32_t first_edge;  // its edges and factors end where those of the next case start
    std::uint32_t first_factor;
  };

  bool keeps_record_;
  std::vector<Case> cases_;
  std::vector<Edge> edges_;
  std::vector<std::int32_t> factors_;  // each by its last case
};

}  // namespace sepset
