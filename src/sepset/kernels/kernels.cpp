#include "sepset/kernels/kernels.hpp"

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

// Without an instruction for it, bytes are counted by table and summed in one step.
HWY_INLINE hn::Vec<Words> count_bits(hn::Vec<Words> bits) {
#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR
  return hn::PopulationCount(bits);
#else
  return hn::SumsOf8(
      hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, Words>(), bits)));
#endif
}

std::uint32_t intersect_bits(const Word* a, const Word* b, Word* out, std::size_t words) {
  const Words d;
  auto sums = hn::Zero(d);
  for (std::size_t w = 0; w < words; w += hn::Lanes(d)) {
    const auto both = hn::And(hn::LoadU(d, a + w), hn::LoadU(d, b + w));
    hn::StoreU(both, d, out + w);
    sums = hn::Add(sums, count_bits(both));
  }
  return total(d, sums);
}

HWY_INLINE hn::Vec<Words> add_overlap(hn::Vec<Words> sums, hn::Vec<Words> mask, const Word* bits) {
  return hn::Add(sums, count_bits(hn::And(mask, hn::LoadU(Words(), bits))));
}

void count_overlaps(const Word* mask, std::span<const Word* const> bitmaps, std::size_t offset,
                    std::size_t words, std::uint32_t* counts) {
  const Words d;
  std::size_t i = 0;
  for (; i + 4 <= bitmaps.size(); i += 4) {
    auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
    for (std::size_t w = 0; w < words; w += hn::Lanes(d)) {
      const auto m = hn::LoadU(d, mask + w);
      s0 = add_overlap(s0, m, bitmaps[i] + offset + w);
      s1 = add_overlap(s1, m, bitmaps[i + 1] + offset + w);
      s2 = add_overlap(s2, m, bitmaps[i + 2] + offset + w);
      s3 = add_overlap(s3, m, bitmaps[i + 3] + offset + w);
    }
    // Counts fit in 32 bits, so two share one sum across lanes.
    const Word first = total(d, hn::Or(s0, hn::ShiftLeft<32>(s1)));
    const Word second = total(d, hn::Or(s2, hn::ShiftLeft<32>(s3)));
    counts[i] += static_cast<std::uint32_t>(first);
    counts[i + 1] += first >> 32;
    counts[i + 2] += static_cast<std::uint32_t>(second);
    counts[i + 3] += second >> 32;
  }
  for (; i < bitmaps.size(); ++i) {
    auto sums = hn::Zero(d);
    for (std::size_t w = 0; w < words; w += hn::Lanes(d)) {
      sums = add_overlap(sums, hn::LoadU(d, mask + w), bitmaps[i] + offset + w);
    }
    counts[i] += total(d, sums);
  }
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

void number_cells(std::span<const Digit> digits, std::size_t offset,
                  std::span<std::uint32_t> cells) {
  const hn::ScalableTag<std::uint32_t> d;
  const hn::Rebind<std::uint16_t, decltype(d)> narrow;
  const std::size_t lanes = hn::Lanes(d);
  std::size_t r = 0;
  for (; r + 2 * lanes <= cells.size(); r += 2 * lanes) {
    auto first = hn::Zero(d), second = first;
    for (const auto& [codes, place] : digits) {
      const auto term = [&, at = codes + offset + r, by = place](std::size_t i) HWY_ATTR {
        return hn::Mul(hn::PromoteTo(d, hn::LoadU(narrow, at + i)), hn::Set(d, by));
      };
      first = hn::Add(first, term(0));
      second = hn::Add(second, term(lanes));
    }
    hn::StoreU(first, d, &cells[r]);
    hn::StoreU(second, d, &cells[r + lanes]);
  }
  for (; r < cells.size(); ++r) {
    cells[r] = 0;
    for (const auto& [codes, place] : digits) cells[r] += codes[offset + r] * place;
  }
}

// Four rows of `a` against two of `b`: eight sums fit in the registers of every target.
void add_dot_products(const double* a, std::size_t a_rows, const double* b, std::size_t b_rows,
                      std::size_t length, double* out, std::size_t stride) {
  const Doubles d;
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

// Four stretches at a time, so that one need not wait for its last step.
void eliminate(double* rows, std::size_t count, std::size_t width) {
  const Doubles d;
  const std::size_t lanes = hn::Lanes(d);
  double* const row = rows + count * width;
  std::size_t j = count / kPadding * kPadding;  // earlier columns are never read again
  for (; j + 4 * lanes <= width; j += 4 * lanes) {
    auto s0 = hn::LoadU(d, row + j), s1 = hn::LoadU(d, row + j + lanes);
    auto s2 = hn::LoadU(d, row + j + 2 * lanes), s3 = hn::LoadU(d, row + j + 3 * lanes);
    for (const double* earlier = rows; earlier < row; earlier += width) {
      const auto weight = hn::Set(d, earlier[count]);
      s0 = hn::NegMulAdd(weight, hn::LoadU(d, earlier + j), s0);
      s1 = hn::NegMulAdd(weight, hn::LoadU(d, earlier + j + lanes), s1);
      s2 = hn::NegMulAdd(weight, hn::LoadU(d, earlier + j + 2 * lanes), s2);
      s3 = hn::NegMulAdd(weight, hn::LoadU(d, earlier + j + 3 * lanes), s3);
    }
    hn::StoreU(s0, d, row + j);
    hn::StoreU(s1, d, row + j + lanes);
    hn::StoreU(s2, d, row + j + 2 * lanes);
    hn::StoreU(s3, d, row + j + 3 * lanes);
  }
  for (; j < width; j += lanes) {
    auto sum = hn::LoadU(d, row + j);
    for (const double* earlier = rows; earlier < row; earlier += width)
      sum = hn::NegMulAdd(hn::Set(d, earlier[count]), hn::LoadU(d, earlier + j), sum);
    hn::StoreU(sum, d, row + j);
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
                              number_cells,
                              add_dot_products,
                              eliminate};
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
