#include "sepset/kernels/kernels.hpp"

#include <cmath>
#include <cstdlib>
#include <string_view>

// Without this, Highway 1.0 leaves out the target that has a vector population count.
#define HWY_WANT_AVX3_DL
// On Windows, GCC spills wide vectors to a stack that is not aligned for them (its bug 54412). They
// are safe only if the assembler mends that; see cmake/system.cmake.
#if defined(_WIN32) && !defined(__clang__) && !defined(SEPSET_UNALIGNED_VECTOR_MOVES)
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL)
#else
#define HWY_DISABLED_TARGETS HWY_SSSE3
#endif
#if !defined(__x86_64__) && !defined(__i386__)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sepset/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sepset::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<Word, kPadding>;
using Doubles = hn::CappedTag<double, kPadding>;

template <class Tag>
HWY_INLINE auto total(Tag tag, hn::Vec<Tag> sums) {
  return hn::GetLane(hn::SumOfLanes(tag, sums));
}

// Without an instruction for it, the bits of each byte are counted by table, and the bytes are
// summed only once a stretch, which is so short that none overflows.
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR
using Tallies = Words;
constexpr std::size_t kStretchVectors = std::size_t{1} << 26;
HWY_INLINE hn::Vec<Words> as_words(hn::Vec<Tallies> tallies) { return tallies; }
#else
using Tallies = hn::Repartition<std::uint8_t, Words>;
constexpr std::size_t kStretchVectors = 31;
HWY_INLINE hn::Vec<Words> as_words(hn::Vec<Tallies> tallies) { return hn::SumsOf8(tallies); }
#endif

HWY_INLINE hn::Vec<Tallies> add_bits(hn::Vec<Tallies> tallies, hn::Vec<Words> bits) {
  return hn::Add(tallies, hn::PopulationCount(hn::BitCast(Tallies(), bits)));
}

// The bits set in bits_at(w), over all words.
template <class BitsAt>
HWY_INLINE std::uint32_t count_bits(std::size_t words, const BitsAt& bits_at) {
  const Words d;
  auto sums = hn::Zero(d);
  for (std::size_t w = 0; w < words;) {
    auto tallies = hn::Zero(Tallies());
    const std::size_t end = std::min(words, w + kStretchVectors * hn::Lanes(d));
    for (; w < end; w += hn::Lanes(d)) tallies = add_bits(tallies, bits_at(w));
    sums = hn::Add(sums, as_words(tallies));
  }
  return total(d, sums);
}

std::uint32_t intersect_bits(const Word* a, const Word* b, Word* out, std::size_t words) {
  const Words d;
  return count_bits(words, [=](std::size_t w) HWY_ATTR {
    const auto both = hn::And(hn::LoadU(d, a + w), hn::LoadU(d, b + w));
    hn::StoreU(both, d, out + w);
    return both;
  });
}

void count_overlaps(const Word* mask, std::span<const Word* const> bitmaps, std::size_t offset,
                    std::size_t words, std::uint32_t* counts) {
  const Words d;
  const auto overlap = [=](std::size_t i, std::size_t w) HWY_ATTR {
    return hn::And(hn::LoadU(d, mask + w), hn::LoadU(d, bitmaps[i] + offset + w));
  };
  std::size_t i = 0;
  for (; i + 4 <= bitmaps.size(); i += 4) {
    // Counts fit in 32 bits, so two share one sum across lanes.
    auto first = hn::Zero(d), second = first;
    for (std::size_t w = 0; w < words;) {
      auto t0 = hn::Zero(Tallies()), t1 = t0, t2 = t0, t3 = t0;
      const std::size_t end = std::min(words, w + kStretchVectors * hn::Lanes(d));
      for (; w < end; w += hn::Lanes(d)) {
        t0 = add_bits(t0, overlap(i, w));
        t1 = add_bits(t1, overlap(i + 1, w));
        t2 = add_bits(t2, overlap(i + 2, w));
        t3 = add_bits(t3, overlap(i + 3, w));
      }
      first = hn::Add(first, hn::Or(as_words(t0), hn::ShiftLeft<32>(as_words(t1))));
      second = hn::Add(second, hn::Or(as_words(t2), hn::ShiftLeft<32>(as_words(t3))));
    }
    const Word low = total(d, first);
    const Word high = total(d, second);
    counts[i] += static_cast<std::uint32_t>(low);
    counts[i + 1] += low >> 32;
    counts[i + 2] += static_cast<std::uint32_t>(high);
    counts[i + 3] += high >> 32;
  }
  for (; i < bitmaps.size(); ++i)
    counts[i] += count_bits(words, [&](std::size_t w) HWY_ATTR { return overlap(i, w); });
}

void mark_level(std::span<const std::uint16_t> codes, std::uint16_t level, Word* out) {
  const hn::CappedTag<std::uint16_t, 64> d;
  std::size_t r = 0;
  // Straight into `out`: where GCC 12 spills a mask that is widened to a word, it leaves half
  // unset.
  for (; hn::Lanes(d) >= 8 && r + hn::Lanes(d) <= codes.size(); r += hn::Lanes(d)) {
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, &codes[r]), hn::Set(d, level)),
                      reinterpret_cast<std::uint8_t*>(out) + r / 8);
  }
  for (; r < codes.size(); ++r) out[r / 64] |= static_cast<Word>(codes[r] == level) << r % 64;
}

template <class Number>
void number_cells(std::span<const Digit> digits, std::size_t offset, std::span<Number> cells) {
  const hn::ScalableTag<Number> d;
  const hn::Rebind<std::uint16_t, decltype(d)> narrow;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t r = 0;
  for (; r + 4 * lanes <= cells.size(); r += 4 * lanes) {
    auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
    for (const Digit& digit : digits) {
      const auto place = hn::Set(d, static_cast<Number>(digit.place));
      const auto term = [&](std::size_t i) HWY_ATTR {
        const auto codes = hn::LoadU(narrow, digit.codes + offset + r + i * lanes);
        if constexpr (sizeof(Number) == sizeof(std::uint16_t)) {
          return hn::Mul(codes, place);
        } else {
          return hn::Mul(hn::PromoteTo(d, codes), place);
        }
      };
      s0 = hn::Add(s0, term(0));
      s1 = hn::Add(s1, term(1));
      s2 = hn::Add(s2, term(2));
      s3 = hn::Add(s3, term(3));
    }
    hn::StoreU(s0, d, &cells[r]);
    hn::StoreU(s1, d, &cells[r + lanes]);
    hn::StoreU(s2, d, &cells[r + 2 * lanes]);
    hn::StoreU(s3, d, &cells[r + 3 * lanes]);
  }
  for (; r < cells.size(); ++r) {
    cells[r] = 0;
    for (const auto& [codes, place] : digits) cells[r] += codes[offset + r] * place;
  }
}

// Four rows of `a` against two of `b`: eight sums fit in the registers of every target.
template <class Number>
void add_dot_products(const Number* a, std::size_t a_rows, const Number* b, std::size_t b_rows,
                      std::size_t length, double* out, std::size_t stride) {
  const hn::CappedTag<Number, kItemsInALine<Number>> d;
  for (std::size_t i = 0; i < a_rows; i += 4) {
    for (std::size_t j = 0; j < b_rows; j += 2) {
      auto s00 = hn::Zero(d), s10 = s00, s20 = s00, s30 = s00;
      auto s01 = s00, s11 = s00, s21 = s00, s31 = s00;
      for (std::size_t r = 0; r < length; r += hn::Lanes(d)) {
        const auto b0 = hn::LoadU(d, b + j * length + r);
        const auto b1 = hn::LoadU(d, b + (j + 1) * length + r);
        const auto add = [&](std::size_t k, auto& with_b0, auto& with_b1) HWY_ATTR {
          const auto row = hn::LoadU(d, a + (i + k) * length + r);
          with_b0 = hn::MulAdd(row, b0, with_b0);
          with_b1 = hn::MulAdd(row, b1, with_b1);
        };
        add(0, s00, s01);
        add(1, s10, s11);
        add(2, s20, s21);
        add(3, s30, s31);
      }
      const auto store = [&](std::size_t k, auto with_b0, auto with_b1) HWY_ATTR {
        out[(i + k) * stride + j] += total(d, with_b0);
        out[(i + k) * stride + j + 1] += total(d, with_b1);
      };
      store(0, s00, s01);
      store(1, s10, s11);
      store(2, s20, s21);
      store(3, s30, s31);
    }
  }
}

// Calls store(sum, j) with each stretch of the sum of weight(i) * row i. Four stretches go
// together, so that one need not wait for its last step.
template <class Weight, class Store>
HWY_INLINE void sum_rows(const double* rows, std::size_t count, std::size_t width,
                         std::size_t stride, const Weight& weight, const Store& store) {
  const Doubles d;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t j = 0;
  for (; j + 4 * lanes <= width; j += 4 * lanes) {
    auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
    for (std::size_t i = 0; i < count; ++i) {
      const double* row = rows + i * stride + j;
      const auto factor = hn::Set(d, weight(i));
      s0 = hn::MulAdd(factor, hn::LoadU(d, row), s0);
      s1 = hn::MulAdd(factor, hn::LoadU(d, row + lanes), s1);
      s2 = hn::MulAdd(factor, hn::LoadU(d, row + 2 * lanes), s2);
      s3 = hn::MulAdd(factor, hn::LoadU(d, row + 3 * lanes), s3);
    }
    store(s0, j);
    store(s1, j + lanes);
    store(s2, j + 2 * lanes);
    store(s3, j + 3 * lanes);
  }
  for (; j < width; j += lanes) {
    auto sum = hn::Zero(d);
    for (std::size_t i = 0; i < count; ++i)
      sum = hn::MulAdd(hn::Set(d, weight(i)), hn::LoadU(d, rows + i * stride + j), sum);
    store(sum, j);
  }
}

void combine_rows(const double* rows, std::size_t width, std::size_t stride,
                  std::span<const double> weights, double* out) {
  sum_rows(
      rows, weights.size(), width, stride, [=](std::size_t i) HWY_ATTR { return weights[i]; },
      [=](auto sum, std::size_t j) HWY_ATTR { hn::StoreU(sum, Doubles(), out + j); });
}

void factor_rows(double* rows, std::size_t count, std::size_t width, double least, double* rest) {
  const Doubles d;
  for (std::size_t i = 0; i < count; ++i) {
    const auto weight = [=](std::size_t k) HWY_ATTR { return rows[k * width + i]; };
    double pivot = weight(i);
    for (std::size_t k = 0; k < i; ++k) pivot -= weight(k) * weight(k);
    const auto scale = hn::Set(d, pivot > least ? 1 / std::sqrt(pivot) : 0);
    const std::size_t first = i / hn::Lanes(d) * hn::Lanes(d);
    double* own = rows + i * width + first;
    sum_rows(rows + first, i, width - first, width, weight, [=](auto sum, std::size_t j) HWY_ATTR {
      const auto part = hn::Mul(hn::Sub(hn::LoadU(d, own + j), sum), scale);
      hn::StoreU(part, d, own + j);
      if (rest == nullptr) return;
      double* variances = rest + first + j;
      hn::StoreU(hn::NegMulAdd(part, part, hn::LoadU(d, variances)), d, variances);
    });
  }
}

// Four rows of the result at a time. Past the last, that one is done again.
void subtract_products(const double* square, std::size_t size, const double* rows,
                       std::size_t count, std::size_t stride, double* out) {
  const Doubles d;
  const std::size_t width = padded(size);
  for (std::size_t i0 = 0; i0 < size; i0 += 4) {
    const std::size_t i1 = std::min(i0 + 1, size - 1);
    const std::size_t i2 = std::min(i0 + 2, size - 1);
    const std::size_t i3 = std::min(i0 + 3, size - 1);
    for (std::size_t j = 0; j < size; j += hn::Lanes(d)) {
      auto s0 = hn::LoadU(d, square + i0 * width + j);
      auto s1 = hn::LoadU(d, square + i1 * width + j);
      auto s2 = hn::LoadU(d, square + i2 * width + j);
      auto s3 = hn::LoadU(d, square + i3 * width + j);
      for (std::size_t k = 0; k < count; ++k) {
        const double* row = rows + k * stride;
        const auto items = hn::LoadU(d, row + j);
        s0 = hn::NegMulAdd(hn::Set(d, row[i0]), items, s0);
        s1 = hn::NegMulAdd(hn::Set(d, row[i1]), items, s1);
        s2 = hn::NegMulAdd(hn::Set(d, row[i2]), items, s2);
        s3 = hn::NegMulAdd(hn::Set(d, row[i3]), items, s3);
      }
      hn::StoreU(s0, d, out + i0 * width + j);
      hn::StoreU(s1, d, out + i1 * width + j);
      hn::StoreU(s2, d, out + i2 * width + j);
      hn::StoreU(s3, d, out + i3 * width + j);
    }
  }
}

// bench/counting.cpp measures the ratios of costs. The choice that they steer changes no count.
const Target* target() {
  constexpr std::size_t kBitmapsPerRowPass =
      HWY_TARGET == HWY_AVX3_DL
          ? 450
          : (HWY_TARGET == HWY_AVX3 ? 200 : (HWY_TARGET == HWY_AVX2 ? 130 : 60));
  static const Target kTarget{hwy::TargetName(HWY_TARGET),
                              kBitmapsPerRowPass,
                              intersect_bits,
                              count_overlaps,
                              mark_level,
                              number_cells<std::uint32_t>,
                              number_cells<std::uint16_t>,
                              add_dot_products<double>,
                              add_dot_products<float>,
                              combine_rows,
                              factor_rows,
                              subtract_products};
  return &kTarget;
}

}  // namespace sepset::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sepset::kernels {

// Highway's own dispatch lives in a shared library whose start-up calibrates a timer. That takes
// longer than most graph commands do, so the compiler's check of the processor is used instead.
// Other processors get the target that the compiler's flags allow: on 64-bit Arm, that is NEON.
std::vector<const Target*> supported_targets() {
  std::vector<const Target*> targets;
#if HWY_ARCH_X86
  const auto add = [&](bool supported, const Target* (*compiled)()) {
    if (supported && compiled != nullptr) targets.push_back(compiled());
  };
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi2");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  add(avx3 && __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
          __builtin_cpu_supports("avx512vbmi2"),
      HWY_CHOOSE_AVX3_DL(target));
  add(avx3, HWY_CHOOSE_AVX3(target));
  add(avx2, HWY_CHOOSE_AVX2(target));
  add(sse4, HWY_CHOOSE_SSE4(target));
#endif
  targets.push_back(HWY_STATIC_DISPATCH(target)());
  return targets;
}

const Target*& active() {
  static const Target* target = [] {
    const char* wish = std::getenv("SEPSET_KERNELS");
    const std::vector<const Target*> targets = supported_targets();
    for (const Target* one : targets) {
      if (wish != nullptr && std::string_view(wish) == one->name) return one;
    }
    return targets.front();
  }();
  return target;
}

}  // namespace sepset::kernels
#endif
