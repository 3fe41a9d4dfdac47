// The order that a radix sort gives numbers. It runs no code of the user's, so it needs no hooks.
#pragma once

#include <cstddef>

#include "bit_pattern.h"

namespace emu {

// As in CUB, both zeros are equal, and a NaN goes to the end that its sign bit says.
template <class T>
uint64_t radix_key(T number) {
  constexpr uint64_t sign = uint64_t{1} << (8 * sizeof(T) - 1);
  const uint64_t bits = number == 0 ? 0 : __builtin_bit_cast(BitPattern<T>, number);
  if (std::is_floating_point_v<T> && (bits & sign) != 0) return ~bits & (sign - 1);
  return std::is_signed_v<T> ? bits ^ sign : bits;
}

// Afterwards, keys[i] is where the key was that belongs at i.
void replace_with_stable_order(uint64_t* keys, size_t count) noexcept;

}  // namespace emu
