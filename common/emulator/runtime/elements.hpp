// The numbers that matrices are made of. A double holds each of them exactly.
#pragma once

#include <emu/matrix.h>
#include <emu/narrow_float.h>

#include <bit>
#include <cstring>

namespace emu {

inline double read_element(Element element, const void* array, size_t index) {
  uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(array) + index * size_of(element), size_of(element));
  switch (element) {
    case Element::f16: return from_narrow(Narrow::half, bits);
    case Element::bf16: return from_narrow(Narrow::bfloat16, bits);
    case Element::tf32: return std::bit_cast<float>(static_cast<uint32_t>(bits) & ~0x1fffU);
    case Element::f32: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Element::f64: return std::bit_cast<double>(bits);
    case Element::s8: return static_cast<int8_t>(bits);
    default: return static_cast<int32_t>(bits);
  }
}

// An integer wraps round.
inline void write_element(Element element, void* array, size_t index, double value) {
  uint64_t bits = 0;
  switch (element) {
    case Element::f16: bits = to_narrow(Narrow::half, value); break;
    case Element::bf16: bits = to_narrow(Narrow::bfloat16, value); break;
    case Element::f32: bits = std::bit_cast<uint32_t>(static_cast<float>(value)); break;
    case Element::f64: bits = std::bit_cast<uint64_t>(value); break;
    default: bits = static_cast<int64_t>(value);
  }
  std::memcpy(static_cast<char*>(array) + index * size_of(element), &bits, size_of(element));
}

// sums[i] += factor * values[i]. It is here to be optimised, since cuBLAS spends its time in it.
void add_multiple(double* sums, double factor, const double* values, size_t count);

}  // namespace emu
