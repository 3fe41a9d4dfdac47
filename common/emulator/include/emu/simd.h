// The intrinsics that take a word as two halves, such as __vadd2, or as four bytes.
#pragma once

#include "math.h"

namespace emu {

// `Part` is the type of a half or a byte. With `sums`, the results are added, not packed.
template <class Part, class Combine>
unsigned by_parts(unsigned a, unsigned b, Combine combine, bool sums = false) {
  constexpr int width = 8 * sizeof(Part);
  constexpr int highest = (1 << (width - std::is_signed_v<Part>)) - 1;
  unsigned result = 0;
  for (int shift = 0; shift < 32; shift += width) {
    const unsigned part =
        combine(static_cast<Part>(a >> shift), static_cast<Part>(b >> shift), highest);
    result += sums ? part : part % (1u << width) << shift;
  }
  return result;
}

}  // namespace emu

inline namespace emu_device {

// `result` is an expression of the parts x and y, and of the `highest` value that a part can have.
// As templates, they cost a program that does not use them little time to compile.
#define EMU_SIMD(name, sign, result, parameters, second, ...)                         \
  template <class Word = unsigned>                                                    \
  Word name##2 parameters {                                                           \
    return emu::by_parts<sign short>(a, second, EMU_OF_PARTS(result), ##__VA_ARGS__); \
  }                                                                                   \
  template <class Word = unsigned>                                                    \
  Word name##4 parameters {                                                           \
    return emu::by_parts<sign char>(a, second, EMU_OF_PARTS(result), ##__VA_ARGS__);  \
  }
#define EMU_OF_PARTS(result) \
  [](int x, [[maybe_unused]] int y, [[maybe_unused]] int highest) -> int { return result; }
#define EMU_SIMD_1(name, result) EMU_SIMD(name, signed, result, (unsigned a), 0)
#define EMU_SIMD_2(name, sign, result, ...) \
  EMU_SIMD(name, sign, result, (unsigned a, unsigned b), b, ##__VA_ARGS__)
#define EMU_SIMD_BOTH(name, result, ...)             \
  EMU_SIMD_2(name##s, signed, result, ##__VA_ARGS__) \
  EMU_SIMD_2(name##u, unsigned, result, ##__VA_ARGS__)
#define EMU_SIMD_TEST(name, sign)          \
  EMU_SIMD_BOTH(__vcmp##name, -(x sign y)) \
  EMU_SIMD_BOTH(__vset##name, x sign y)

EMU_SIMD_1(__vabs, abs(x))
EMU_SIMD_1(__vabsss, min(abs(x), highest))
EMU_SIMD_1(__vneg, -x)
EMU_SIMD_1(__vnegss, min(-x, highest))
EMU_SIMD_2(__vadd, unsigned, x + y)
EMU_SIMD_2(__vaddss, signed, max(min(x + y, highest), ~highest))
EMU_SIMD_2(__vaddus, unsigned, min(x + y, highest))
EMU_SIMD_2(__vsub, unsigned, x - y)
EMU_SIMD_2(__vsubss, signed, max(min(x - y, highest), ~highest))
EMU_SIMD_2(__vsubus, unsigned, max(x - y, 0))
EMU_SIMD_2(__vhaddu, unsigned, (x + y) / 2)
EMU_SIMD_BOTH(__vavg, (x + y + (x + y >= 0)) >> 1)
EMU_SIMD_BOTH(__vabsdiff, abs(x - y))
EMU_SIMD_BOTH(__vsad, abs(x - y), true)
EMU_SIMD_BOTH(__vmin, min(x, y))
EMU_SIMD_BOTH(__vmax, max(x, y))
EMU_SIMD_2(__vcmpeq, unsigned, -(x == y))
EMU_SIMD_2(__vcmpne, unsigned, -(x != y))
EMU_SIMD_2(__vseteq, unsigned, x == y)
EMU_SIMD_2(__vsetne, unsigned, x != y)
EMU_SIMD_TEST(lt, <)
EMU_SIMD_TEST(le, <=)
EMU_SIMD_TEST(gt, >)
EMU_SIMD_TEST(ge, >=)

}  // namespace emu_device
