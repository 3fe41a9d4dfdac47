// What CUDA adds to the C library's mathematics. Results may differ from a GPU's in the last bits;
// special cases and ranges are the GPU's.
#pragma once

#include <cfloat>
#include <climits>
#include <cmath>

// Unlike <cmath> and <cstdlib>, these put the float overloads in the global namespace, as CUDA
// does. C++20's lerp is kept out of it, since programs written for C++17 define their own.
#define lerp fma
#include <math.h>
#undef lerp
#include <stdlib.h>

#include "primitives.h"

namespace emu {

// Reducing the argument before multiplying by pi makes whole and half turns exact.
inline double sine_of_half_turns(double x) {
  const double reduced = remainder(x, 2.0);
  if (x == trunc(x) && isfinite(x)) return copysign(0.0, x);
  return sin(M_PI * (fabs(reduced) > 0.5 ? copysign(1.0, reduced) - reduced : reduced));
}

inline double cosine_of_half_turns(double x) { return sin(M_PI * (0.5 - fabs(remainder(x, 2.0)))); }

// Newton's method, on erf near zero and on log(erfc) in the tail, where erf has no digits left.
// `tail` is 1 - |x|, given apart for the same reason.
inline double inverse_erf(double x, double tail) {
  if (!(tail > 0)) return tail == 0 ? copysign(INFINITY, x) : NAN;
  const bool near_zero = tail > 0.5;
  double root = near_zero ? fabs(x) : sqrt(-log(tail));
  for (int step = 0; step < 8; ++step) {
    const double slope = M_2_SQRTPI * exp(-root * root);
    root +=
        near_zero ? (fabs(x) - erf(root)) / slope : log(erfc(root) / tail) * (erfc(root) / slope);
  }
  return copysign(root, x);
}

// NaN becomes 0.
template <class T>
T saturated(T x) {
  return x > 0 ? fmin(x, T{1}) : 0;
}

template <class T>
double length(int dimensions, const T* coordinates) {
  double total = 0;
  for (int index = 0; index < dimensions; ++index) total = hypot(total, coordinates[index]);
  return total;
}

}  // namespace emu

// glibc declares these names, some only from version 2.41. Globally and with C linkage, these are
// the definitions of those functions, not ambiguous overloads of them.
extern "C" {
inline double rsqrt(double x) noexcept { return 1 / sqrt(x); }
inline float rsqrtf(float x) noexcept { return rsqrt(double{x}); }
inline double sinpi(double x) noexcept { return emu::sine_of_half_turns(x); }
inline float sinpif(float x) noexcept { return emu::sine_of_half_turns(x); }
inline double cospi(double x) noexcept { return emu::cosine_of_half_turns(x); }
inline float cospif(float x) noexcept { return emu::cosine_of_half_turns(x); }

inline float __expf(float x) noexcept { return expf(x); }
inline float __exp10f(float x) noexcept { return exp10f(x); }
inline float __logf(float x) noexcept { return logf(x); }
inline float __log2f(float x) noexcept { return log2f(x); }
inline float __log10f(float x) noexcept { return log10f(x); }
inline float __sinf(float x) noexcept { return sinf(x); }
inline float __cosf(float x) noexcept { return cosf(x); }
inline float __tanf(float x) noexcept { return tanf(x); }
inline float __tanhf(float x) noexcept { return tanhf(x); }
// A GPU computes it this way, so a negative base gives NaN even for a whole exponent.
inline float __powf(float x, float y) noexcept { return exp2(y * log2(double{x})); }
// The library's own stores would go unseen, and leave the results unwritten to the emulator.
inline void sincos(double x, double* sine, double* cosine) noexcept {
  *sine = sin(x);
  *cosine = cos(x);
}
inline void sincosf(float x, float* sine, float* cosine) noexcept {
  *sine = sinf(x);
  *cosine = cosf(x);
}
inline void __sincosf(float x, float* sine, float* cosine) noexcept { sincosf(x, sine, cosine); }
}

inline namespace emu_device {

// Mixing signed and unsigned compares as unsigned: min(-1, 1u) is 1.
inline int min(int a, int b) { return a < b ? a : b; }
inline unsigned min(unsigned a, unsigned b) { return a < b ? a : b; }
inline unsigned min(int a, unsigned b) { return min(static_cast<unsigned>(a), b); }
inline unsigned min(unsigned a, int b) { return min(b, a); }
inline long min(long a, long b) { return a < b ? a : b; }
inline unsigned long min(unsigned long a, unsigned long b) { return a < b ? a : b; }
inline unsigned long min(long a, unsigned long b) { return min(static_cast<unsigned long>(a), b); }
inline unsigned long min(unsigned long a, long b) { return min(b, a); }
inline long long min(long long a, long long b) { return a < b ? a : b; }
inline unsigned long long min(unsigned long long a, unsigned long long b) { return a < b ? a : b; }
inline unsigned long long min(long long a, unsigned long long b) {
  return min(static_cast<unsigned long long>(a), b);
}
inline unsigned long long min(unsigned long long a, long long b) { return min(b, a); }
inline float min(float a, float b) { return fminf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double min(float a, double b) { return fmin(a, b); }
inline double min(double a, float b) { return fmin(a, b); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }

inline int max(int a, int b) { return a > b ? a : b; }
inline unsigned max(unsigned a, unsigned b) { return a > b ? a : b; }
inline unsigned max(int a, unsigned b) { return max(static_cast<unsigned>(a), b); }
inline unsigned max(unsigned a, int b) { return max(b, a); }
inline long max(long a, long b) { return a > b ? a : b; }
inline unsigned long max(unsigned long a, unsigned long b) { return a > b ? a : b; }
inline unsigned long max(long a, unsigned long b) { return max(static_cast<unsigned long>(a), b); }
inline unsigned long max(unsigned long a, long b) { return max(b, a); }
inline long long max(long long a, long long b) { return a > b ? a : b; }
inline unsigned long long max(unsigned long long a, unsigned long long b) { return a > b ? a : b; }
inline unsigned long long max(long long a, unsigned long long b) {
  return max(static_cast<unsigned long long>(a), b);
}
inline unsigned long long max(unsigned long long a, long long b) { return max(b, a); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline double max(float a, double b) { return fmax(a, b); }
inline double max(double a, float b) { return fmax(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

// A GPU multiplies by the reciprocal, which it flushes to zero once it is subnormal.
inline float __fdividef(float x, float y) {
  return fabsf(y) > 0x1p126f ? x * copysignf(0, y) : x / y;
}
inline float fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return emu::saturated(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }

inline double rcbrt(double x) { return 1 / cbrt(x); }
inline double erfinv(double x) { return emu::inverse_erf(x, 1 - fabs(x)); }
inline double erfcinv(double x) { return emu::inverse_erf(1 - x, x > 1 ? 2 - x : x); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline double normcdfinv(double x) { return -M_SQRT2 * erfcinv(2 * x); }
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline double norm4d(double x, double y, double z, double w) { return hypot(norm3d(x, y, z), w); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline double rnorm4d(double x, double y, double z, double w) { return 1 / norm4d(x, y, z, w); }
inline double norm(int dimensions, const double* point) { return emu::length(dimensions, point); }
inline double rnorm(int dimensions, const double* point) { return 1 / norm(dimensions, point); }
inline void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

inline float rcbrtf(float x) { return rcbrt(x); }
inline float erfinvf(float x) { return erfinv(x); }
inline float erfcinvf(float x) { return erfcinv(x); }
inline float normcdff(float x) { return normcdf(x); }
inline float normcdfinvf(float x) { return normcdfinv(x); }
inline float rhypotf(float x, float y) { return rhypot(x, y); }
inline float norm3df(float x, float y, float z) { return norm3d(x, y, z); }
inline float norm4df(float x, float y, float z, float w) { return norm4d(x, y, z, w); }
inline float rnorm3df(float x, float y, float z) { return rnorm3d(x, y, z); }
inline float rnorm4df(float x, float y, float z, float w) { return rnorm4d(x, y, z, w); }
inline float normf(int dimensions, const float* point) { return emu::length(dimensions, point); }
inline float rnormf(int dimensions, const float* point) { return 1 / normf(dimensions, point); }
inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

inline float rsqrt(float x) { return rsqrtf(x); }
inline float rcbrt(float x) { return rcbrtf(x); }
inline float sinpi(float x) { return sinpif(x); }
inline float cospi(float x) { return cospif(x); }
inline float erfinv(float x) { return erfinvf(x); }
inline float erfcinv(float x) { return erfcinvf(x); }
inline float normcdf(float x) { return normcdff(x); }
inline float normcdfinv(float x) { return normcdfinvf(x); }
inline void sincos(float x, float* sine, float* cosine) { __sincosf(x, sine, cosine); }
inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }

EMU_UNSUPPORTED double erfcx(double x);
EMU_UNSUPPORTED float erfcxf(float x);
EMU_UNSUPPORTED double cyl_bessel_i0(double x);
EMU_UNSUPPORTED float cyl_bessel_i0f(float x);
EMU_UNSUPPORTED double cyl_bessel_i1(double x);
EMU_UNSUPPORTED float cyl_bessel_i1f(float x);

}  // namespace emu_device
