// Arithmetic and conversions with the rounding in their name: _rn to nearest even, _rz towards
// zero, _ru up and _rd down.
#pragma once

#include <cfenv>
#include <cmath>
#include <type_traits>

namespace emu {

enum class Rounded { sum, difference, product, quotient, root, multiply_add, conversion };

// The operands and the result are volatile, or the fast mode's optimiser would move the operation
// out from between the changes of mode.
template <Rounded operation, class Result, class T>
Result with_rounding(int mode, T first, T second = 0, T third = 0) {
  [[maybe_unused]] const volatile T x = first, y = second, z = third;
  const int previous = std::fegetround();
  std::fesetround(mode);
  volatile Result result;
  if constexpr (operation == Rounded::sum) result = x + y;
  if constexpr (operation == Rounded::difference) result = x - y;
  if constexpr (operation == Rounded::product) result = x * y;
  if constexpr (operation == Rounded::quotient) result = x / y;
  if constexpr (operation == Rounded::root) result = std::sqrt(x);
  if constexpr (operation == Rounded::multiply_add) result = std::fma(x, y, z);
  if constexpr (operation == Rounded::conversion) result = static_cast<long double>(x);
  std::fesetround(previous);
  return result;
}

template <class T>
T add(int mode, T x, T y) {
  return with_rounding<Rounded::sum, T>(mode, x, y);
}
template <class T>
T subtract(int mode, T x, T y) {
  return with_rounding<Rounded::difference, T>(mode, x, y);
}
template <class T>
T multiply(int mode, T x, T y) {
  return with_rounding<Rounded::product, T>(mode, x, y);
}
template <class T>
T divide(int mode, T x, T y) {
  return with_rounding<Rounded::quotient, T>(mode, x, y);
}
template <class T>
T root(int mode, T x) {
  return with_rounding<Rounded::root, T>(mode, x);
}
template <class T>
T fused(int mode, T x, T y, T z) {
  return with_rounding<Rounded::multiply_add, T>(mode, x, y, z);
}
template <class Result, class T>
Result convert(int mode, T x) {
  return with_rounding<Rounded::conversion, Result>(mode, x);
}

// Where C++ leaves the result undefined, a GPU clamps it. NaN gives 0 if neither type has 64 bits,
// and otherwise the top bit alone.
template <class Integer, class Float>
Integer saturate(Float whole) {
  constexpr auto top_bit = static_cast<Integer>(1ull << (8 * sizeof(Integer) - 1));
  constexpr Integer lowest = std::is_signed_v<Integer> ? top_bit : 0;
  constexpr auto highest = static_cast<Integer>(~lowest);
  if (std::isnan(whole)) return sizeof(Integer) <= 4 && sizeof(Float) == 4 ? 0 : top_bit;
  if (whole <= static_cast<Float>(lowest)) return lowest;
  if (whole >= static_cast<Float>(highest)) return highest;
  return static_cast<Integer>(whole);
}

}  // namespace emu

inline namespace emu_device {

inline float __fadd_rn(float x, float y) { return emu::add(FE_TONEAREST, x, y); }
inline float __fadd_rz(float x, float y) { return emu::add(FE_TOWARDZERO, x, y); }
inline float __fadd_ru(float x, float y) { return emu::add(FE_UPWARD, x, y); }
inline float __fadd_rd(float x, float y) { return emu::add(FE_DOWNWARD, x, y); }
inline float __fsub_rn(float x, float y) { return emu::subtract(FE_TONEAREST, x, y); }
inline float __fsub_rz(float x, float y) { return emu::subtract(FE_TOWARDZERO, x, y); }
inline float __fsub_ru(float x, float y) { return emu::subtract(FE_UPWARD, x, y); }
inline float __fsub_rd(float x, float y) { return emu::subtract(FE_DOWNWARD, x, y); }
inline float __fmul_rn(float x, float y) { return emu::multiply(FE_TONEAREST, x, y); }
inline float __fmul_rz(float x, float y) { return emu::multiply(FE_TOWARDZERO, x, y); }
inline float __fmul_ru(float x, float y) { return emu::multiply(FE_UPWARD, x, y); }
inline float __fmul_rd(float x, float y) { return emu::multiply(FE_DOWNWARD, x, y); }
inline float __fdiv_rn(float x, float y) { return emu::divide(FE_TONEAREST, x, y); }
inline float __fdiv_rz(float x, float y) { return emu::divide(FE_TOWARDZERO, x, y); }
inline float __fdiv_ru(float x, float y) { return emu::divide(FE_UPWARD, x, y); }
inline float __fdiv_rd(float x, float y) { return emu::divide(FE_DOWNWARD, x, y); }
inline float __frcp_rn(float x) { return emu::divide<float>(FE_TONEAREST, 1, x); }
inline float __frcp_rz(float x) { return emu::divide<float>(FE_TOWARDZERO, 1, x); }
inline float __frcp_ru(float x) { return emu::divide<float>(FE_UPWARD, 1, x); }
inline float __frcp_rd(float x) { return emu::divide<float>(FE_DOWNWARD, 1, x); }
inline float __fsqrt_rn(float x) { return emu::root(FE_TONEAREST, x); }
inline float __fsqrt_rz(float x) { return emu::root(FE_TOWARDZERO, x); }
inline float __fsqrt_ru(float x) { return emu::root(FE_UPWARD, x); }
inline float __fsqrt_rd(float x) { return emu::root(FE_DOWNWARD, x); }
inline float __fmaf_rn(float x, float y, float z) { return emu::fused(FE_TONEAREST, x, y, z); }
inline float __fmaf_rz(float x, float y, float z) { return emu::fused(FE_TOWARDZERO, x, y, z); }
inline float __fmaf_ru(float x, float y, float z) { return emu::fused(FE_UPWARD, x, y, z); }
inline float __fmaf_rd(float x, float y, float z) { return emu::fused(FE_DOWNWARD, x, y, z); }

inline double __dadd_rn(double x, double y) { return emu::add(FE_TONEAREST, x, y); }
inline double __dadd_rz(double x, double y) { return emu::add(FE_TOWARDZERO, x, y); }
inline double __dadd_ru(double x, double y) { return emu::add(FE_UPWARD, x, y); }
inline double __dadd_rd(double x, double y) { return emu::add(FE_DOWNWARD, x, y); }
inline double __dsub_rn(double x, double y) { return emu::subtract(FE_TONEAREST, x, y); }
inline double __dsub_rz(double x, double y) { return emu::subtract(FE_TOWARDZERO, x, y); }
inline double __dsub_ru(double x, double y) { return emu::subtract(FE_UPWARD, x, y); }
inline double __dsub_rd(double x, double y) { return emu::subtract(FE_DOWNWARD, x, y); }
inline double __dmul_rn(double x, double y) { return emu::multiply(FE_TONEAREST, x, y); }
inline double __dmul_rz(double x, double y) { return emu::multiply(FE_TOWARDZERO, x, y); }
inline double __dmul_ru(double x, double y) { return emu::multiply(FE_UPWARD, x, y); }
inline double __dmul_rd(double x, double y) { return emu::multiply(FE_DOWNWARD, x, y); }
inline double __ddiv_rn(double x, double y) { return emu::divide(FE_TONEAREST, x, y); }
inline double __ddiv_rz(double x, double y) { return emu::divide(FE_TOWARDZERO, x, y); }
inline double __ddiv_ru(double x, double y) { return emu::divide(FE_UPWARD, x, y); }
inline double __ddiv_rd(double x, double y) { return emu::divide(FE_DOWNWARD, x, y); }
inline double __drcp_rn(double x) { return emu::divide<double>(FE_TONEAREST, 1, x); }
inline double __drcp_rz(double x) { return emu::divide<double>(FE_TOWARDZERO, 1, x); }
inline double __drcp_ru(double x) { return emu::divide<double>(FE_UPWARD, 1, x); }
inline double __drcp_rd(double x) { return emu::divide<double>(FE_DOWNWARD, 1, x); }
inline double __dsqrt_rn(double x) { return emu::root(FE_TONEAREST, x); }
inline double __dsqrt_rz(double x) { return emu::root(FE_TOWARDZERO, x); }
inline double __dsqrt_ru(double x) { return emu::root(FE_UPWARD, x); }
inline double __dsqrt_rd(double x) { return emu::root(FE_DOWNWARD, x); }
inline double __fma_rn(double x, double y, double z) { return emu::fused(FE_TONEAREST, x, y, z); }
inline double __fma_rz(double x, double y, double z) { return emu::fused(FE_TOWARDZERO, x, y, z); }
inline double __fma_ru(double x, double y, double z) { return emu::fused(FE_UPWARD, x, y, z); }
inline double __fma_rd(double x, double y, double z) { return emu::fused(FE_DOWNWARD, x, y, z); }

inline int __float2int_rn(float x) { return emu::saturate<int>(std::nearbyint(x)); }
inline int __float2int_rz(float x) { return emu::saturate<int>(std::trunc(x)); }
inline int __float2int_ru(float x) { return emu::saturate<int>(std::ceil(x)); }
inline int __float2int_rd(float x) { return emu::saturate<int>(std::floor(x)); }
inline unsigned __float2uint_rn(float x) { return emu::saturate<unsigned>(std::nearbyint(x)); }
inline unsigned __float2uint_rz(float x) { return emu::saturate<unsigned>(std::trunc(x)); }
inline unsigned __float2uint_ru(float x) { return emu::saturate<unsigned>(std::ceil(x)); }
inline unsigned __float2uint_rd(float x) { return emu::saturate<unsigned>(std::floor(x)); }
inline long long __float2ll_rn(float x) { return emu::saturate<long long>(std::nearbyint(x)); }
inline long long __float2ll_rz(float x) { return emu::saturate<long long>(std::trunc(x)); }
inline long long __float2ll_ru(float x) { return emu::saturate<long long>(std::ceil(x)); }
inline long long __float2ll_rd(float x) { return emu::saturate<long long>(std::floor(x)); }
inline unsigned long long __float2ull_rn(float x) {
  return emu::saturate<unsigned long long>(std::nearbyint(x));
}
inline unsigned long long __float2ull_rz(float x) {
  return emu::saturate<unsigned long long>(std::trunc(x));
}
inline unsigned long long __float2ull_ru(float x) {
  return emu::saturate<unsigned long long>(std::ceil(x));
}
inline unsigned long long __float2ull_rd(float x) {
  return emu::saturate<unsigned long long>(std::floor(x));
}

inline int __double2int_rn(double x) { return emu::saturate<int>(std::nearbyint(x)); }
inline int __double2int_rz(double x) { return emu::saturate<int>(std::trunc(x)); }
inline int __double2int_ru(double x) { return emu::saturate<int>(std::ceil(x)); }
inline int __double2int_rd(double x) { return emu::saturate<int>(std::floor(x)); }
inline unsigned __double2uint_rn(double x) { return emu::saturate<unsigned>(std::nearbyint(x)); }
inline unsigned __double2uint_rz(double x) { return emu::saturate<unsigned>(std::trunc(x)); }
inline unsigned __double2uint_ru(double x) { return emu::saturate<unsigned>(std::ceil(x)); }
inline unsigned __double2uint_rd(double x) { return emu::saturate<unsigned>(std::floor(x)); }
inline long long __double2ll_rn(double x) { return emu::saturate<long long>(std::nearbyint(x)); }
inline long long __double2ll_rz(double x) { return emu::saturate<long long>(std::trunc(x)); }
inline long long __double2ll_ru(double x) { return emu::saturate<long long>(std::ceil(x)); }
inline long long __double2ll_rd(double x) { return emu::saturate<long long>(std::floor(x)); }
inline unsigned long long __double2ull_rn(double x) {
  return emu::saturate<unsigned long long>(std::nearbyint(x));
}
inline unsigned long long __double2ull_rz(double x) {
  return emu::saturate<unsigned long long>(std::trunc(x));
}
inline unsigned long long __double2ull_ru(double x) {
  return emu::saturate<unsigned long long>(std::ceil(x));
}
inline unsigned long long __double2ull_rd(double x) {
  return emu::saturate<unsigned long long>(std::floor(x));
}

inline float __int2float_rn(int x) { return emu::convert<float>(FE_TONEAREST, x); }
inline float __int2float_rz(int x) { return emu::convert<float>(FE_TOWARDZERO, x); }
inline float __int2float_ru(int x) { return emu::convert<float>(FE_UPWARD, x); }
inline float __int2float_rd(int x) { return emu::convert<float>(FE_DOWNWARD, x); }
inline float __uint2float_rn(unsigned x) { return emu::convert<float>(FE_TONEAREST, x); }
inline float __uint2float_rz(unsigned x) { return emu::convert<float>(FE_TOWARDZERO, x); }
inline float __uint2float_ru(unsigned x) { return emu::convert<float>(FE_UPWARD, x); }
inline float __uint2float_rd(unsigned x) { return emu::convert<float>(FE_DOWNWARD, x); }
inline float __ll2float_rn(long long x) { return emu::convert<float>(FE_TONEAREST, x); }
inline float __ll2float_rz(long long x) { return emu::convert<float>(FE_TOWARDZERO, x); }
inline float __ll2float_ru(long long x) { return emu::convert<float>(FE_UPWARD, x); }
inline float __ll2float_rd(long long x) { return emu::convert<float>(FE_DOWNWARD, x); }
inline float __ull2float_rn(unsigned long long x) { return emu::convert<float>(FE_TONEAREST, x); }
inline float __ull2float_rz(unsigned long long x) { return emu::convert<float>(FE_TOWARDZERO, x); }
inline float __ull2float_ru(unsigned long long x) { return emu::convert<float>(FE_UPWARD, x); }
inline float __ull2float_rd(unsigned long long x) { return emu::convert<float>(FE_DOWNWARD, x); }
inline float __double2float_rn(double x) { return emu::convert<float>(FE_TONEAREST, x); }
inline float __double2float_rz(double x) { return emu::convert<float>(FE_TOWARDZERO, x); }
inline float __double2float_ru(double x) { return emu::convert<float>(FE_UPWARD, x); }
inline float __double2float_rd(double x) { return emu::convert<float>(FE_DOWNWARD, x); }

inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }
inline double __ll2double_rn(long long x) { return emu::convert<double>(FE_TONEAREST, x); }
inline double __ll2double_rz(long long x) { return emu::convert<double>(FE_TOWARDZERO, x); }
inline double __ll2double_ru(long long x) { return emu::convert<double>(FE_UPWARD, x); }
inline double __ll2double_rd(long long x) { return emu::convert<double>(FE_DOWNWARD, x); }
inline double __ull2double_rn(unsigned long long x) {
  return emu::convert<double>(FE_TONEAREST, x);
}
inline double __ull2double_rz(unsigned long long x) {
  return emu::convert<double>(FE_TOWARDZERO, x);
}
inline double __ull2double_ru(unsigned long long x) { return emu::convert<double>(FE_UPWARD, x); }
inline double __ull2double_rd(unsigned long long x) { return emu::convert<double>(FE_DOWNWARD, x); }

}  // namespace emu_device
