// A type of 16 bits, its pair, and their functions. CUDA gives both formats the same ones, as plain
// overloads that convert their arguments, so this file is included once for each EMU_FORMAT.
#include <cuda_runtime.h>

#include "narrow_float.h"

#define EMU_PASTE(a, b, c) a##b##c
#define EMU_JOIN(a, b, c) EMU_PASTE(a, b, c)
// EMU_NAME(__float2, _rn) is __float2half_rn.
#define EMU_NAME(before, after) EMU_JOIN(before, EMU_FORMAT, after)
#define EMU_ONE EMU_NAME(EMU_PREFIX, )
#define EMU_TWO EMU_NAME(EMU_PREFIX, 2)
#define EMU_ONE_RAW EMU_NAME(EMU_PREFIX, _raw)
#define EMU_TWO_RAW EMU_NAME(EMU_PREFIX, 2_raw)

struct alignas(2) EMU_ONE_RAW {
  unsigned short x;
};
struct alignas(4) EMU_TWO_RAW {
  unsigned short x, y;
};

struct alignas(2) EMU_ONE {
  static constexpr emu::Narrow format = emu::Narrow::EMU_FORMAT;

  EMU_ONE() = default;
  constexpr EMU_ONE(const EMU_ONE_RAW& raw) : __x(raw.x) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  EMU_ONE(Number value) : __x(emu::to_narrow(format, value)) {}
  template <class Other>
    requires(Other::format != format)
  explicit EMU_ONE(const Other& other) : EMU_ONE(static_cast<float>(other)) {}

  // As templates, these two leave the type trivial.
  template <class = void>
  EMU_ONE(const volatile EMU_ONE& other) : __x(other.__x) {}
  template <class = void>
  void operator=(const EMU_ONE& other) volatile {
    __x = other.__x;
  }

  operator float() const { return emu::from_narrow(format, __x); }
  operator float() const volatile { return emu::from_narrow(format, __x); }
  operator EMU_ONE_RAW() const { return {__x}; }

  unsigned short __x;
};

struct alignas(4) EMU_TWO {
  EMU_TWO() = default;
  constexpr EMU_TWO(const EMU_ONE& low, const EMU_ONE& high) : x(low), y(high) {}
  EMU_TWO(const EMU_TWO_RAW& raw) : x(EMU_ONE_RAW{raw.x}), y(EMU_ONE_RAW{raw.y}) {}
  operator EMU_TWO_RAW() const { return {x.__x, y.__x}; }

  EMU_ONE x, y;
};

inline namespace emu_device {

// Conversions.
#define EMU_FROM(name, Type, rounding, mode)                          \
  inline EMU_ONE EMU_NAME(__##name##2, rounding)(Type value) {        \
    return EMU_ONE_RAW{emu::to_narrow(EMU_ONE::format, value, mode)}; \
  }
#define EMU_TO(name, Type, rounding, whole)                    \
  inline Type EMU_NAME(__, 2##name##rounding)(EMU_ONE value) { \
    return emu::saturate<Type>(whole(value));                  \
  }
#define EMU_FROM_ALL(name, Type)           \
  EMU_FROM(name, Type, _rn, FE_TONEAREST)  \
  EMU_FROM(name, Type, _rz, FE_TOWARDZERO) \
  EMU_FROM(name, Type, _ru, FE_UPWARD)     \
  EMU_FROM(name, Type, _rd, FE_DOWNWARD)
#define EMU_INTEGER(name, Type)       \
  EMU_FROM_ALL(name, Type)            \
  EMU_TO(name, Type, _rn, nearbyintf) \
  EMU_TO(name, Type, _rz, truncf)     \
  EMU_TO(name, Type, _ru, ceilf)      \
  EMU_TO(name, Type, _rd, floorf)
EMU_FROM(float, float, , FE_TONEAREST)
EMU_FROM(double, double, , FE_TONEAREST)
EMU_FROM_ALL(float, float)
EMU_INTEGER(short, short)
EMU_INTEGER(ushort, unsigned short)
EMU_INTEGER(int, int)
EMU_INTEGER(uint, unsigned)
EMU_INTEGER(ll, long long)
EMU_INTEGER(ull, unsigned long long)

inline float EMU_NAME(__, 2float)(EMU_ONE value) { return value; }
inline short EMU_NAME(__, _as_short)(EMU_ONE value) { return value.__x; }
inline unsigned short EMU_NAME(__, _as_ushort)(EMU_ONE value) { return value.__x; }
inline EMU_ONE EMU_NAME(__ushort_as_, )(unsigned short bits) { return EMU_ONE_RAW{bits}; }
inline EMU_ONE EMU_NAME(__short_as_, )(short bits) { return EMU_NAME(__ushort_as_, )(bits); }

inline EMU_TWO EMU_NAME(make_, 2)(EMU_ONE low, EMU_ONE high) { return {low, high}; }
inline EMU_TWO EMU_NAME(__halves2, 2)(EMU_ONE low, EMU_ONE high) { return {low, high}; }
inline EMU_TWO EMU_NAME(EMU_NAME(__, 2), 2)(EMU_ONE both) { return {both, both}; }
inline EMU_TWO EMU_NAME(__float2, 2_rn)(float both) { return {both, both}; }
inline EMU_TWO EMU_NAME(__floats2, 2_rn)(float low, float high) { return {low, high}; }
inline EMU_TWO EMU_NAME(__float22, 2_rn)(float2 pair) { return {pair.x, pair.y}; }
inline float2 EMU_NAME(__, 22float2)(EMU_TWO pair) { return {pair.x, pair.y}; }
inline float __low2float(EMU_TWO pair) { return pair.x; }
inline float __high2float(EMU_TWO pair) { return pair.y; }
inline EMU_ONE EMU_NAME(__low2, )(EMU_TWO pair) { return pair.x; }
inline EMU_ONE EMU_NAME(__high2, )(EMU_TWO pair) { return pair.y; }
inline EMU_TWO EMU_NAME(__low2, 2)(EMU_TWO pair) { return {pair.x, pair.x}; }
inline EMU_TWO EMU_NAME(__high2, 2)(EMU_TWO pair) { return {pair.y, pair.y}; }
inline EMU_TWO EMU_NAME(__lows2, 2)(EMU_TWO a, EMU_TWO b) { return {a.x, b.x}; }
inline EMU_TWO EMU_NAME(__highs2, 2)(EMU_TWO a, EMU_TWO b) { return {a.y, b.y}; }
inline EMU_TWO __lowhigh2highlow(EMU_TWO pair) { return {pair.y, pair.x}; }

// Arithmetic. `result` is an expression of the doubles x, y and z.
#define EMU_UNARY(one, two, result) \
  inline EMU_ONE one(EMU_ONE a) {   \
    const double x = a;             \
    return result;                  \
  }                                 \
  inline EMU_TWO two(EMU_TWO a) { return {one(a.x), one(a.y)}; }
#define EMU_BINARY(name, suffix, result)                     \
  inline EMU_ONE name##suffix(EMU_ONE a, EMU_ONE b) {        \
    const double x = a, y = b;                               \
    return result;                                           \
  }                                                          \
  inline EMU_TWO name##2##suffix(EMU_TWO a, EMU_TWO b) {     \
    return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)}; \
  }
#define EMU_FUSED(suffix, result)                                          \
  inline EMU_ONE __hfma##suffix(EMU_ONE a, EMU_ONE b, EMU_ONE c) {         \
    const double x = emu::narrow_fused(a, b, c);                           \
    return result;                                                         \
  }                                                                        \
  inline EMU_TWO __hfma2##suffix(EMU_TWO a, EMU_TWO b, EMU_TWO c) {        \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)}; \
  }
#define EMU_OPERATOR(sign, one, two)                                                 \
  inline EMU_ONE operator sign(EMU_ONE a, EMU_ONE b) { return one(a, b); }           \
  inline EMU_TWO operator sign(EMU_TWO a, EMU_TWO b) { return two(a, b); }           \
  inline EMU_ONE& operator sign##=(EMU_ONE & a, EMU_ONE b) { return a = one(a, b); } \
  inline EMU_TWO& operator sign##=(EMU_TWO & a, EMU_TWO b) { return a = two(a, b); }
#define EMU_ARITHMETIC(name, sign)                 \
  EMU_BINARY(name, , x sign y)                     \
  EMU_BINARY(name, _rn, x sign y)                  \
  EMU_BINARY(name, _sat, emu::saturated(x sign y)) \
  EMU_OPERATOR(sign, name, name##2)
EMU_ARITHMETIC(__hadd, +)
EMU_ARITHMETIC(__hsub, -)
EMU_ARITHMETIC(__hmul, *)
inline EMU_ONE __hdiv(EMU_ONE a, EMU_ONE b) { return double{a} / double{b}; }
inline EMU_TWO __h2div(EMU_TWO a, EMU_TWO b) { return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)}; }
EMU_OPERATOR(/, __hdiv, __h2div)
EMU_FUSED(, x)
EMU_FUSED(_sat, emu::saturated(x))
EMU_FUSED(_relu, x < 0 ? 0 : x)
EMU_BINARY(__hmin, , fmin(x, y))
EMU_BINARY(__hmax, , fmax(x, y))
EMU_BINARY(__hmin, _nan, isunordered(x, y) ? NAN : fmin(x, y))
EMU_BINARY(__hmax, _nan, isunordered(x, y) ? NAN : fmax(x, y))
EMU_UNARY(__hneg, __hneg2, -x)
EMU_UNARY(__habs, __habs2, fabs(x))
EMU_UNARY(hsqrt, h2sqrt, sqrt(x))
EMU_UNARY(hrsqrt, h2rsqrt, rsqrt(x))
EMU_UNARY(hrcp, h2rcp, 1 / x)
EMU_UNARY(hexp, h2exp, exp(x))
EMU_UNARY(hexp2, h2exp2, exp2(x))
EMU_UNARY(hexp10, h2exp10, exp10(x))
EMU_UNARY(hlog, h2log, log(x))
EMU_UNARY(hlog2, h2log2, log2(x))
EMU_UNARY(hlog10, h2log10, log10(x))
EMU_UNARY(hsin, h2sin, sin(x))
EMU_UNARY(hcos, h2cos, cos(x))
EMU_UNARY(htanh, h2tanh, tanh(x))
EMU_UNARY(htanh_approx, h2tanh_approx, tanh(x))
EMU_UNARY(hceil, h2ceil, ceil(x))
EMU_UNARY(hfloor, h2floor, floor(x))
EMU_UNARY(htrunc, h2trunc, trunc(x))
EMU_UNARY(hrint, h2rint, nearbyint(x))
inline EMU_ONE operator+(EMU_ONE a) { return a; }
inline EMU_TWO operator+(EMU_TWO a) { return a; }
inline EMU_ONE operator-(EMU_ONE a) { return __hneg(a); }
inline EMU_TWO operator-(EMU_TWO a) { return __hneg2(a); }
inline EMU_ONE& operator++(EMU_ONE& a) { return a += 1; }
inline EMU_ONE& operator--(EMU_ONE& a) { return a -= 1; }
inline EMU_ONE operator++(EMU_ONE& a, int) { return std::exchange(a, a + EMU_ONE(1)); }
inline EMU_ONE operator--(EMU_ONE& a, int) { return std::exchange(a, a - EMU_ONE(1)); }

// Comparisons. Those whose names end in u are also true for a NaN.
#define EMU_TEST(name, result)                                                \
  inline bool __h##name(EMU_ONE a, EMU_ONE b) {                               \
    const float x = a, y = b;                                                 \
    return result;                                                            \
  }                                                                           \
  inline bool __hb##name##2(EMU_TWO a, EMU_TWO b) {                           \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                        \
  }                                                                           \
  inline EMU_TWO __h##name##2(EMU_TWO a, EMU_TWO b) {                         \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                        \
  }                                                                           \
  inline unsigned __h##name##2_mask(EMU_TWO a, EMU_TWO b) {                   \
    return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
  }
#define EMU_COMPARISON(name, sign, as_operator)                                      \
  EMU_TEST(name, !isunordered(x, y) && x sign y)                                     \
  EMU_TEST(name##u, isunordered(x, y) || x sign y)                                   \
  inline bool operator sign(EMU_ONE a, EMU_ONE b) { return __h##as_operator(a, b); } \
  inline bool operator sign(EMU_TWO a, EMU_TWO b) { return __hb##as_operator##2(a, b); }
EMU_COMPARISON(eq, ==, eq)
EMU_COMPARISON(ne, !=, neu)
EMU_COMPARISON(lt, <, lt)
EMU_COMPARISON(le, <=, le)
EMU_COMPARISON(gt, >, gt)
EMU_COMPARISON(ge, >=, ge)
inline bool __hisnan(EMU_ONE a) { return isnan(float{a}); }
inline EMU_TWO __hisnan2(EMU_TWO a) { return {__hisnan(a.x), __hisnan(a.y)}; }
inline int __hisinf(EMU_ONE a) { return (float{a} == INFINITY) - (float{a} == -INFINITY); }

// Between threads.
#define EMU_SHUFFLE(name, operation, Type)                                           \
  inline Type name(unsigned mask, Type value, unsigned operand, int width = 32) {    \
    return emu::shuffle<emu::WarpOperation::operation>(mask, value, operand, width); \
  }
#define EMU_SHUFFLES(Type)                          \
  EMU_SHUFFLE(__shfl_sync, shuffle_index, Type)     \
  EMU_SHUFFLE(__shfl_up_sync, shuffle_up, Type)     \
  EMU_SHUFFLE(__shfl_down_sync, shuffle_down, Type) \
  EMU_SHUFFLE(__shfl_xor_sync, shuffle_xor, Type)
EMU_SHUFFLES(EMU_ONE)
EMU_SHUFFLES(EMU_TWO)

#define EMU_ATOMIC_ADD(Type)                                                               \
  inline Type atomicAdd(Type* address, Type value) {                                       \
    const emu::BitPattern<Type> old =                                                      \
        emu::atomic(address,                                                               \
                    {emu::AtomicOperation::add, emu::NumberKind::EMU_FORMAT, sizeof(Type), \
                     emu::Order::relaxed, emu::Scope::device},                             \
                    __builtin_bit_cast(emu::BitPattern<Type>, value));                     \
    return __builtin_bit_cast(Type, old);                                                  \
  }
EMU_ATOMIC_ADD(EMU_ONE)
EMU_ATOMIC_ADD(EMU_TWO)

}  // namespace emu_device

#undef EMU_FORMAT
#undef EMU_PREFIX
