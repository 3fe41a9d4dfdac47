// atomicAdd and its family. Each takes the types that CUDA overloads it for and no others, so a
// program may add its own overloads, such as atomicMax for float. With one device and a host that
// waits for it, the system scope is the device scope.
#pragma once

#include "bit_pattern.h"
#include "primitives.h"
#include "vector_types.h"

namespace emu {

// The address alone decides an atomic's type: atomicAdd(&float_total, 1) adds 1.0f.
template <class T>
using Operand = std::type_identity_t<T>;

template <class T>
concept AtomicWord = OneOf<T, int, unsigned>;
template <class T>
concept AtomicInteger = OneOf<T, int, unsigned, long long, unsigned long long>;
template <class T>
concept AtomicSummand = OneOf<T, int, unsigned, unsigned long long, float, double, float2, float4>;
template <class T>
concept AtomicExchangeable = OneOf<T, int, unsigned, unsigned long long, float>;
template <class T>
concept AtomicComparable = OneOf<T, unsigned short, int, unsigned, unsigned long long>;

template <class T>
constexpr NumberKind number_kind = std::is_floating_point_v<T> ? NumberKind::floating_point
                                   : std::is_signed_v<T>       ? NumberKind::signed_integer
                                                               : NumberKind::unsigned_integer;

template <AtomicOperation operation, Scope scope, class T>
T legacy_atomic(T* address, T operand, T expected = T{}) {
  if constexpr (std::is_class_v<T>) {  // a vector is atomic member by member, not as a whole
    T old;
    old.x = legacy_atomic<operation, scope>(&address->x, operand.x);
    old.y = legacy_atomic<operation, scope>(&address->y, operand.y);
    if constexpr (std::is_same_v<T, float4>) {
      old.z = legacy_atomic<operation, scope>(&address->z, operand.z);
      old.w = legacy_atomic<operation, scope>(&address->w, operand.w);
    }
    return old;
  } else {
    const BitPattern<T> old = atomic(
        address, {operation, number_kind<T>, sizeof(T), Order::relaxed, scope},
        __builtin_bit_cast(BitPattern<T>, operand), __builtin_bit_cast(BitPattern<T>, expected));
    return __builtin_bit_cast(T, old);
  }
}

}  // namespace emu

inline namespace emu_device {

template <emu::AtomicSummand T>
T atomicAdd(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::device>(address, value);
}
template <emu::AtomicSummand T>
T atomicAdd_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::block>(address, value);
}
template <emu::AtomicSummand T>
T atomicAdd_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::device>(address, value);
}

template <emu::AtomicWord T>
T atomicSub(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::device, T>(address, 0u - value);
}
template <emu::AtomicWord T>
T atomicSub_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::block, T>(address, 0u - value);
}
template <emu::AtomicWord T>
T atomicSub_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::add, emu::Scope::device, T>(address, 0u - value);
}

template <emu::AtomicExchangeable T>
T atomicExch(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::exchange, emu::Scope::device>(address, value);
}
template <emu::AtomicExchangeable T>
T atomicExch_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::exchange, emu::Scope::block>(address, value);
}
template <emu::AtomicExchangeable T>
T atomicExch_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::exchange, emu::Scope::device>(address, value);
}

template <emu::AtomicInteger T>
T atomicMin(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::min, emu::Scope::device>(address, value);
}
template <emu::AtomicInteger T>
T atomicMin_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::min, emu::Scope::block>(address, value);
}
template <emu::AtomicInteger T>
T atomicMin_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::min, emu::Scope::device>(address, value);
}

template <emu::AtomicInteger T>
T atomicMax(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::max, emu::Scope::device>(address, value);
}
template <emu::AtomicInteger T>
T atomicMax_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::max, emu::Scope::block>(address, value);
}
template <emu::AtomicInteger T>
T atomicMax_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::max, emu::Scope::device>(address, value);
}

template <emu::AtomicInteger T>
T atomicAnd(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_and, emu::Scope::device>(address, value);
}
template <emu::AtomicInteger T>
T atomicAnd_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_and, emu::Scope::block>(address, value);
}
template <emu::AtomicInteger T>
T atomicAnd_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_and, emu::Scope::device>(address, value);
}

template <emu::AtomicInteger T>
T atomicOr(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_or, emu::Scope::device>(address, value);
}
template <emu::AtomicInteger T>
T atomicOr_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_or, emu::Scope::block>(address, value);
}
template <emu::AtomicInteger T>
T atomicOr_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_or, emu::Scope::device>(address, value);
}

template <emu::AtomicInteger T>
T atomicXor(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_xor, emu::Scope::device>(address, value);
}
template <emu::AtomicInteger T>
T atomicXor_block(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_xor, emu::Scope::block>(address, value);
}
template <emu::AtomicInteger T>
T atomicXor_system(T* address, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::bit_xor, emu::Scope::device>(address, value);
}

inline unsigned atomicInc(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_increment, emu::Scope::device>(address,
                                                                                          limit);
}
inline unsigned atomicInc_block(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_increment, emu::Scope::block>(address,
                                                                                         limit);
}
inline unsigned atomicInc_system(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_increment, emu::Scope::device>(address,
                                                                                          limit);
}

inline unsigned atomicDec(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_decrement, emu::Scope::device>(address,
                                                                                          limit);
}
inline unsigned atomicDec_block(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_decrement, emu::Scope::block>(address,
                                                                                         limit);
}
inline unsigned atomicDec_system(unsigned* address, unsigned limit) {
  return emu::legacy_atomic<emu::AtomicOperation::wrapping_decrement, emu::Scope::device>(address,
                                                                                          limit);
}

template <emu::AtomicComparable T>
T atomicCAS(T* address, emu::Operand<T> expected, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::compare_exchange, emu::Scope::device>(
      address, value, expected);
}
template <emu::AtomicComparable T>
T atomicCAS_block(T* address, emu::Operand<T> expected, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::compare_exchange, emu::Scope::block>(
      address, value, expected);
}
template <emu::AtomicComparable T>
T atomicCAS_system(T* address, emu::Operand<T> expected, emu::Operand<T> value) {
  return emu::legacy_atomic<emu::AtomicOperation::compare_exchange, emu::Scope::device>(
      address, value, expected);
}

}  // namespace emu_device
