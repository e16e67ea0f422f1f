#include "sepset/stats/fit/kernel_polynomials.hpp"

#include <array>

namespace sepset {
namespace {

static_assert(kMostDistrictParameters <= UINT16_MAX);

// A member has three terms or more, so no district has this many.
constexpr std::size_t kMemberBound = 16;
static_assert(kMostDistrictTerms < 43'046'721, "3 to the power of kMemberBound");

// A head's parameters at one combination of the parents. Nodes are positions among the members.
struct HeadSlots {
  std::vector<std::size_t> head;
  std::vector<std::size_t> tail;
  std::uint32_t mask = 0;
  std::size_t reach = 0;  // the nodes in the head and its whole tail
  std::size_t first = 0;
  std::size_t count = 1;
  double uniform = 1;
};

std::vector<HeadSlots> slots_of(const District& district, const LevelCounts& levels) {
  std::vector<HeadSlots> all;
  for (const auto& [head, tail] : district.heads) {
    HeadSlots slots;
    slots.reach = head.size() + tail.size();
    slots.first = all.empty() ? 0 : all.back().first + all.back().count;
    for (std::size_t i = 0; i < district.members.size(); ++i) {
      const Node v = district.members[i];
      if (contains(head, v)) {
        slots.head.push_back(i);
        slots.mask |= 1U << i;
        slots.count *= levels[v] - 1;
        slots.uniform /= static_cast<double>(levels[v]);
      } else if (contains(tail, v)) {
        slots.tail.push_back(i);
        slots.count *= levels[v];
      }
    }
    all.push_back(std::move(slots));
  }
  return all;
}

// For each set of members, the head that is taken out of it first.
std::vector<const HeadSlots*> first_heads(const std::vector<HeadSlots>& heads,
                                          std::size_t members) {
  std::vector<const HeadSlots*> first(std::size_t{1} << members);
  for (const HeadSlots& head : heads) {
    for (std::size_t set = head.mask; set < first.size(); set = (set + 1) | head.mask) {
      if (first[set] == nullptr || first[set]->reach < head.reach) first[set] = &head;
    }
  }
  return first;
}

}  // namespace

KernelPolynomials::KernelPolynomials(const District& district, const LevelCounts& levels) {
  const NodeSet& members = district.members;
  const CellLayout inside({}, members, levels);
  const CellLayout outside({}, district.parents, levels);
  const std::vector<HeadSlots> heads = slots_of(district, levels);
  width_ = inside.size();
  combinations_ = outside.size();
  slots_ = heads.back().first + heads.back().count;

  parameters_.resize(combinations_ * slots_);
  for (std::size_t h = 0; h < heads.size(); ++h) {
    const std::size_t first = uniform_.size();
    for (std::size_t combination = 0; combination < combinations_; ++combination) {
      std::size_t block = 0;
      for (std::size_t i = 0; i < district.parents.size(); ++i) {
        const Node v = district.parents[i];
        if (contains(district.heads[h].tail, v))
          block = block * levels[v] + outside.level(combination, i);
      }
      const std::size_t start = first + block * heads[h].count;
      std::uint16_t* slots = &parameters_[combination * slots_ + heads[h].first];
      std::iota(slots, slots + heads[h].count, static_cast<std::uint16_t>(start));
      uniform_.resize(std::max(uniform_.size(), start + heads[h].count), heads[h].uniform);
    }
  }

  const std::vector<const HeadSlots*> first = first_heads(heads, members.size());
  std::vector<std::size_t> x(members.size());
  std::vector<std::size_t> y;  // 0 for a member outside C
  const auto add_term = [&] {
    std::uint32_t set = 0;
    float sign = 1;
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (y[i] > 0) set |= 1U << i;
      if (y[i] != x[i]) sign = -sign;
    }
    for (; set != 0; set ^= first[set]->mask) {
      std::size_t slot = 0;
      for (const std::size_t i : first[set]->tail) slot = slot * levels[members[i]] + x[i];
      for (const std::size_t i : first[set]->head)
        slot = slot * (levels[members[i]] - 1) + y[i] - 1;
      factors_.push_back(static_cast<std::uint16_t>(first[set]->first + slot));
    }
    terms_.push_back({static_cast<std::uint32_t>(factors_.size()), sign});
  };
  const auto advance = [&] {
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (x[i] > 0) continue;
      if (++y[i] < levels[members[i]]) return true;
      y[i] = 0;
    }
    return false;
  };
  for (std::size_t cell = 0; cell < width_; ++cell) {
    throw_if_cancelled();
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = inside.level(cell, i);
    y = x;
    add_term();
    while (advance()) add_term();
    first_terms_.push_back(static_cast<std::uint32_t>(terms_.size()));
  }
}

template <class Visit>
void KernelPolynomials::for_each_term(const std::vector<double>& parameters, std::size_t cell,
                                      Visit&& visit) const {
  const std::uint16_t* parameter_of = &parameters_[cell / width_ * slots_];
  std::array<std::uint16_t, kMemberBound> used{};
  for (std::size_t t = first_terms_[cell % width_]; t < first_terms_[cell % width_ + 1]; ++t) {
    double value = terms_[t].sign;
    std::size_t count = 0;
    for (std::size_t f = t == 0 ? 0 : terms_[t - 1].end; f < terms_[t].end; ++f) {
      used[count] = parameter_of[factors_[f]];
      value *= parameters[used[count++]];
    }
    visit(value, std::span(used.data(), count));
  }
}

std::vector<double> KernelPolynomials::evaluate(const std::vector<double>& parameters) const {
  std::vector<double> kernel(width_ * combinations_);
  for (std::size_t cell = 0; cell < kernel.size(); ++cell)
    for_each_term(parameters, cell, [&](double value, auto) { kernel[cell] += value; });
  return kernel;
}

// Where the kernel is positive, so is each parameter, and a term may be divided by it.
std::vector<double> KernelPolynomials::gradient(const std::vector<double>& parameters,
                                                const std::vector<double>& kernel,
                                                const std::vector<double>& weights) const {
  std::vector<double> sums(parameters.size());
  for (std::size_t cell = 0; cell < kernel.size(); ++cell) {
    const double weight = weights[cell] / kernel[cell];
    for_each_term(parameters, cell, [&](double value, auto used) {
      for (const std::size_t i : used) sums[i] += weight * value;
    });
  }
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] /= parameters[i];
  return sums;
}

void KernelPolynomials::curvature(const std::vector<double>& parameters,
                                  const std::vector<double>& kernel,
                                  const std::vector<double>& weights, double bending,
                                  Matrix& lower) const {
  lower.zero(parameters.size(), parameters.size());
  std::vector<double> slopes(parameters.size());
  std::vector<Node> touched;
  Marker seen(parameters.size());
  for (std::size_t cell = 0; cell < kernel.size(); ++cell) {
    throw_if_cancelled();
    const double weight = weights[cell] / kernel[cell];
    for_each_term(parameters, cell, [&](double value, auto used) {
      for (std::size_t a = 0; a < used.size(); ++a) {
        const Node i = used[a];
        if (seen.add(i)) touched.push_back(i);
        const double slope = value / parameters[i];
        slopes[i] += slope;
        for (std::size_t b = 0; b < a; ++b) {
          const Node j = used[b];
          lower[std::max(i, j)][std::min(i, j)] -= bending * weight * slope / parameters[j];
        }
      }
    });
    std::ranges::sort(touched);
    for (std::size_t a = 0; a < touched.size(); ++a) {
      double* row = lower[touched[a]];
      const double scale = weight / kernel[cell] * slopes[touched[a]];
      for (std::size_t b = 0; b <= a; ++b) row[touched[b]] += scale * slopes[touched[b]];
    }
    for (const Node i : touched) slopes[i] = 0;
    touched.clear();
    seen.clear();
  }
}

}  // namespace sepset
