// The integer intrinsics, and the casts that reinterpret a number's bits.
#pragma once

#include <cstdint>

#include "vector_types.h"

namespace emu {

// Byte or half `index` of a word, with the sign of the word's type.
inline int byte_of(int word, int index) { return static_cast<int8_t>(word >> 8 * index); }
inline unsigned byte_of(unsigned word, int index) {
  return static_cast<uint8_t>(word >> 8 * index);
}
inline int half_of(int word, int index) { return static_cast<int16_t>(word >> 16 * index); }
inline unsigned half_of(unsigned word, int index) {
  return static_cast<uint16_t>(word >> 16 * index);
}

template <class T>
T dot_bytes(T a, T b, unsigned sum) {
  for (int index = 0; index < 4; ++index) sum += byte_of(a, index) * byte_of(b, index);
  return sum;
}

template <class T>
T dot_halves(T halves, T bytes, int first_byte, unsigned sum) {
  return sum + half_of(halves, 0) * byte_of(bytes, first_byte) +
         half_of(halves, 1) * byte_of(bytes, first_byte + 1);
}

inline uint64_t join_words(unsigned low, unsigned high) { return uint64_t{high} << 32 | low; }

}  // namespace emu

inline namespace emu_device {

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }

// The position of the `offset`th set bit, counting from `base` upwards, or downwards if negative.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  constexpr unsigned not_found = 0xffffffff;
  if (offset == 0) return (mask >> base & 1) != 0 ? base : not_found;
  const int direction = offset > 0 ? 1 : -1;
  for (unsigned position = base; position < 32; position += direction) {
    if ((mask >> position & 1) != 0) offset -= direction;
    if (offset == 0) return position;
  }
  return not_found;
}

inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  return __builtin_bswap32(x);
}

inline unsigned long long __brevll(unsigned long long x) {
  return emu::join_words(__brev(x >> 32), __brev(x));
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const uint64_t bytes = emu::join_words(low, high);
  unsigned result = 0;
  for (int index = 0; index < 4; ++index) {
    const unsigned selected = selectors >> 4 * index & 7;
    result |= (bytes >> 8 * selected & 0xff) << 8 * index;
  }
  return result;
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return emu::join_words(low, high) << shift % 32 >> 32;
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : __funnelshift_l(low, high, shift);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return emu::join_words(low, high) >> shift % 32;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : __funnelshift_r(low, high, shift);
}

inline int __mulhi(int x, int y) { return int64_t{x} * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return uint64_t{x} * y >> 32; }
inline long long __mul64hi(long long x, long long y) { return __int128_t{x} * y >> 64; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __uint128_t{x} * y >> 64;
}
inline int __mul24(int x, int y) { return int64_t{x << 8 >> 8} * (y << 8 >> 8); }
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }

inline int __hadd(int x, int y) { return (int64_t{x} + y) >> 1; }
inline int __rhadd(int x, int y) { return (int64_t{x} + y + 1) >> 1; }
inline unsigned __uhadd(unsigned x, unsigned y) { return (uint64_t{x} + y) >> 1; }
inline unsigned __urhadd(unsigned x, unsigned y) { return (uint64_t{x} + y + 1) >> 1; }
inline unsigned __sad(int x, int y, unsigned sum) { return x > y ? sum + x - y : sum + y - x; }
inline unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return x > y ? sum + x - y : sum + y - x;
}

inline int __dp4a(int a, int b, int sum) { return emu::dot_bytes(a, b, sum); }
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) { return emu::dot_bytes(a, b, sum); }
inline int __dp4a(char4 a, char4 b, int sum) {
  return __dp4a(__builtin_bit_cast(int, a), __builtin_bit_cast(int, b), sum);
}
inline unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) {
  return __dp4a(__builtin_bit_cast(unsigned, a), __builtin_bit_cast(unsigned, b), sum);
}

inline int __dp2a_lo(int a, int b, int sum) { return emu::dot_halves(a, b, 0, sum); }
inline int __dp2a_hi(int a, int b, int sum) { return emu::dot_halves(a, b, 2, sum); }
inline unsigned __dp2a_lo(unsigned a, unsigned b, unsigned sum) {
  return emu::dot_halves(a, b, 0, sum);
}
inline unsigned __dp2a_hi(unsigned a, unsigned b, unsigned sum) {
  return emu::dot_halves(a, b, 2, sum);
}

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, emu::join_words(low, high));
}

}  // namespace emu_device
