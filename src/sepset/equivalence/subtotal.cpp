#include "sepset/equivalence/subtotal.hpp"

namespace sepset {

double log_ratio(const MemberCount& numerator, const MemberCount& denominator) {
  // The two highest words, and the number of bits below them.
  const auto split = [](const MemberCount& count) {
    constexpr int kBits = std::numeric_limits<boost::multiprecision::limb_type>::digits;
    const auto words = std::span(count.backend().limbs(), count.backend().size());
    const double next = words.size() > 1 ? static_cast<double>(words[words.size() - 2]) : 0;
    return std::pair(static_cast<double>(words.back()) + std::ldexp(next, -kBits),
                     static_cast<double>(kBits * words.size()));
  };
  const auto [above, bits_above] = split(numerator);
  const auto [below, bits_below] = split(denominator);
  return std::log(above / below) + (bits_above - bits_below) * std::numbers::ln2;
}

void CountProduct::multiply(const MemberCount& factor) {
  constexpr unsigned kGatheredWords = 32;
  if (factor == 1) return;
  recent_ *= factor;
  if (recent_.backend().size() <= kGatheredWords) return;
  earlier_ *= recent_;
  recent_ = 1;
}

void Cases::add(Subtotal& sum, std::span<const Edge> edges,
                std::span<const Subtotal* const> factors) {
  MemberCount product = 1;
  for (const Subtotal* factor : factors) product *= factor->count;
  if (product == 0) return;
  sum.count += product;
  if (!keeps_record_) return;
  cases_.push_back({std::exp(log_ratio(product, sum.count)), sum.last_case,
                    static_cast<std::uint32_t>(edges_.size()),
                    static_cast<std::uint32_t>(factors_.size())});
  sum.last_case = static_cast<std::int32_t>(cases_.size() - 1);
  edges_.insert(edges_.end(), edges.begin(), edges.end());
  for (const Subtotal* factor : factors) factors_.push_back(factor->last_case);
}

std::vector<Edge> Cases::draw(const Subtotal& subtotal, Random& random) const {
  std::vector<Edge> edges;
  std::vector<std::int32_t> pending{subtotal.last_case};
  while (!pending.empty()) {
    std::int32_t i = pending.back();
    pending.pop_back();
    if (i == Subtotal::kNoCase) continue;
    while (!random.chance(cases_[i].share)) i = cases_[i].earlier;  // the first has all
    const bool is_last = i + 1 == std::ssize(cases_);
    edges.insert(edges.end(), edges_.begin() + cases_[i].first_edge,
                 is_last ? edges_.end() : edges_.begin() + cases_[i + 1].first_edge);
    pending.insert(pending.end(), factors_.begin() + cases_[i].first_factor,
                   is_last ? factors_.end() : factors_.begin() + cases_[i + 1].first_factor);
  }
  return edges;
}

}  // namespace sepset
