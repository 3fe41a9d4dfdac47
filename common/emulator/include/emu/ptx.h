// What the instructions of inline PTX are translated into: see compiler/ptx_instructions.cpp.
#pragma once

#include "arrivals.h"
#include "device_api.h"
#include "matrix.h"
#include "narrow_float.h"

namespace emu::ptx {

// Only as many of its low bits count as the instruction's type has.
using Register = uint64_t;

using b8 = uint8_t;
using u8 = uint8_t;
using s8 = int8_t;
using b16 = uint16_t;
using u16 = uint16_t;
using s16 = int16_t;
using b32 = uint32_t;
using u32 = uint32_t;
using s32 = int32_t;
using b64 = uint64_t;
using u64 = uint64_t;
using s64 = int64_t;
using f32 = float;
using f64 = double;
using pred = bool;

inline constexpr int rn = FE_TONEAREST, rz = FE_TOWARDZERO, rm = FE_DOWNWARD, rp = FE_UPWARD;

template <class T>
[[gnu::always_inline]] inline Register bits(T value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return static_cast<Register>(value);
  } else {
    return __builtin_bit_cast(BitPattern<T>, value);
  }
}

template <class T>
[[gnu::always_inline]] inline T as(Register held) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(held);
  } else {
    const BitPattern<T> low = held;
    return __builtin_bit_cast(T, low);
  }
}

template <class T>
void assign(T& variable, Register held) {
  variable = as<std::remove_cv_t<T>>(held);
}

// In the program's own function, a `?:` would count as a branch.
template <class T>
T select(bool first, T a, T b) {
  return first ? a : b;
}

inline void ignore(Register /*operand*/) {}

// Arithmetic.
template <class T>
constexpr unsigned width = 8 * sizeof(T);

template <class T>
Register high_product(T a, T b) {
  return static_cast<__uint128_t>(a) * static_cast<__uint128_t>(b) >> width<T>;
}

// PTX leaves both open for a divisor of 0, and does not trap.
template <class T>
Register quotient(T a, T b) {
  return b == 0 ? -1 : __int128_t{a} / b;
}
template <class T>
Register modulo(T a, T b) {
  return b == 0 ? -1 : __int128_t{a} % b;
}

template <class T>
T flushed(T value) {
  return fpclassify(value) == FP_SUBNORMAL ? copysign(T{0}, value) : value;
}

// `whole` has no fraction.
template <class Integer>
Integer clamped(long double whole) {
  constexpr auto highest =
      static_cast<Integer>(UINT64_MAX >> (64 - width<Integer> + std::is_signed_v<Integer>));
  return fminl(fmaxl(whole, static_cast<Integer>(~highest)), highest);
}

// Bits. Unlike C++, PTX defines shifts by the width or more.
template <class T>
Register shift_left(T value, uint32_t distance) {
  return distance < width<T> ? bits(value) << distance : 0;
}
template <class T>
Register shift_right(T value, uint32_t distance) {
  return __int128_t{value} >> min(distance, width<T>);
}

inline Register low_bits(uint32_t count) { return shift_left(Register{1}, count) - 1; }

template <class T>
Register extract_field(T value, uint8_t first, uint8_t length) {
  const Register field = shift_right(value, first) & low_bits(length);
  const bool is_negative =
      std::is_signed_v<T> && length != 0 && (shift_right(field, length - 1) & 1) != 0;
  return is_negative ? field | ~low_bits(length) : field;
}

inline Register insert_field(Register field, Register into, uint8_t first, uint8_t length) {
  const Register mask = shift_left(low_bits(length), first);
  return (into & ~mask) | (shift_left(field, first) & mask);
}

// The highest bit that differs from the sign.
template <class T>
uint32_t find_bit(T value, bool as_shift) {
  const int position = 63 - __clzll(value < 0 ? ~bits(value) : bits(value));
  return as_shift && position >= 0 ? width<T> - 1 - position : position;
}

inline uint32_t look_up_bits(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

// The top bit of a selector asks for the byte's sign in all of its bits.
inline uint32_t permute(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = __byte_perm(low, high, selectors);
  for (int byte = 0; byte < 4; ++byte) {
    if ((selectors >> 4 * byte & 8) == 0) continue;
    result = insert_field(-(result >> (8 * byte + 7) & 1), result, 8 * byte, 8);
  }
  return result;
}

// Gives the value, and above it whether the source lane was in range.
inline Register shuffle(WarpOperation operation, uint32_t value, uint32_t operand, uint32_t limits,
                        uint32_t mask) {
  const int lane = lane_index();
  const int step = operand % 32;
  const int segment = limits >> 8 & 31;
  const int limit = (lane & segment) | (limits & 31 & ~segment);
  const int source = operation == WarpOperation::shuffle_up     ? lane - step
                     : operation == WarpOperation::shuffle_down ? lane + step
                     : operation == WarpOperation::shuffle_xor
                         ? lane ^ step
                         : (lane & segment) | (step & ~segment);
  const bool in_range = operation == WarpOperation::shuffle_up ? source >= limit : source <= limit;
  return join_words(warp_shuffle(operation, mask, value, in_range ? source : lane), in_range);
}

// Gives the lowest lane, and above it whether that is the caller.
inline Register elect(uint32_t mask) {
  const unsigned lowest = __builtin_ctz(__ballot_sync(mask, true));
  return join_words(lowest, lowest == lane_index());
}

inline void named_barrier(uint32_t number, uint32_t threads, bool waits) {
  meet_warps(&block_scratch().named_barriers[number % 16], threads, waits);
}

// Memory.
inline void* generic(Register address, int64_t offset) { return as<void*>(address + offset); }
inline void* shared(Register address, int64_t offset) {
  return __cvta_shared_to_generic(static_cast<uint32_t>(address + offset));
}
inline PhaseBarrier& barrier_at(void* address) { return *static_cast<PhaseBarrier*>(address); }

template <class T, unsigned count>
struct alignas(sizeof(T) * count) Vector {
  T x[count];
};

enum class Strength : uint8_t { weak, read_only, as_volatile, atomic };

// The widest accesses have no atomic form in the emulator, so they are volatile ones with a fence.
template <class V>
using Whole =
    std::conditional_t<sizeof(V) == 16, int __attribute__((vector_size(16))), BitPattern<V>>;

template <class V, Strength strength>
V load(const void* address, Order order, Scope scope) {
  if constexpr (strength == Strength::weak) {
    return *static_cast<const V*>(address);
  } else if constexpr (strength == Strength::read_only) {
    return __ldg(static_cast<const V*>(address));
  } else if constexpr (strength == Strength::atomic && sizeof(V) <= 8) {
    return as<V>(atomic(address, {AtomicOperation::load, {}, sizeof(V), order, scope}, 0));
  } else {
    const Whole<V> whole = *static_cast<const volatile Whole<V>*>(address);
    if (order != Order::relaxed) fence(order, scope);
    return __builtin_bit_cast(V, whole);
  }
}

template <class V, Strength strength>
void store(void* address, V value, Order order, Scope scope) {
  if constexpr (strength == Strength::weak) {
    *static_cast<V*>(address) = value;
  } else if constexpr (strength == Strength::atomic && sizeof(V) <= 8) {
    atomic(address, {AtomicOperation::store, {}, sizeof(V), order, scope}, bits(value));
  } else {
    if (order != Order::relaxed) fence(order, scope);
    *static_cast<volatile Whole<V>*>(address) = __builtin_bit_cast(Whole<V>, value);
  }
}

inline void copy_in_bulk(void* to, const void* from, uint32_t bytes, void* barrier) {
  for (uint32_t done = 0; done < bytes; done += 16) {
    copy_async(static_cast<char*>(to) + done, static_cast<const char*>(from) + done, 16, 16);
  }
  bind_copies(barrier);
  barrier_at(barrier).expect_bytes(-int64_t{bytes});
}

}  // namespace emu::ptx
