// What each atomic operation makes of a word.
#pragma once

#include <emu/narrow_float.h>
#include <emu/primitives.h>

#include <bit>

namespace emu {

template <typename Number>
Number combine_numbers(AtomicOperation operation, Number old, Number operand) {
  if (operation == AtomicOperation::add) return old + operand;
  return (operation == AtomicOperation::min ? operand < old : operand > old) ? operand : old;
}

inline uint64_t combine_as(const AtomicRequest& request, uint64_t old, uint64_t operand) {
  const AtomicOperation operation = request.operation;
  if (request.kind >= NumberKind::half) {
    const Narrow format = request.kind == NumberKind::half ? Narrow::half : Narrow::bfloat16;
    const auto combined = [&](unsigned shift) -> uint64_t {
      return to_narrow(format, combine_numbers<double>(operation, from_narrow(format, old >> shift),
                                                       from_narrow(format, operand >> shift)));
    };
    return combined(0) | combined(16) << 16;
  }
  if (request.kind == NumberKind::floating_point && request.size == sizeof(float)) {
    return std::bit_cast<uint32_t>(
        combine_numbers(operation, std::bit_cast<float>(static_cast<uint32_t>(old)),
                        std::bit_cast<float>(static_cast<uint32_t>(operand))));
  }
  if (request.kind == NumberKind::floating_point) {
    return std::bit_cast<uint64_t>(
        combine_numbers(operation, std::bit_cast<double>(old), std::bit_cast<double>(operand)));
  }
  // With the sign bit flipped, signed numbers compare as unsigned ones.
  const bool compares_signed =
      request.kind == NumberKind::signed_integer && operation != AtomicOperation::add;
  const uint64_t flip = uint64_t{compares_signed} << (request.size * 8 - 1);
  return combine_numbers(operation, old ^ flip, operand ^ flip) ^ flip;
}

// A subnormal float becomes a zero of its sign.
inline uint64_t flushed(uint64_t bits) {
  return (bits & 0x7f80'0000) == 0 ? bits & 0x8000'0000 : bits;
}

inline uint64_t updated(const AtomicRequest& request, uint64_t old, uint64_t operand,
                        uint64_t expected, bool in_global_memory) {
  if (in_global_memory && request.operation == AtomicOperation::add &&
      request.kind == NumberKind::floating_point && request.size == sizeof(float)) {
    return flushed(combine_as(request, flushed(old), flushed(operand)));
  }
  switch (request.operation) {
    case AtomicOperation::load: return old;
    case AtomicOperation::store:
    case AtomicOperation::exchange: return operand;
    case AtomicOperation::compare_exchange: return old == expected ? operand : old;
    case AtomicOperation::bit_and: return old & operand;
    case AtomicOperation::bit_or: return old | operand;
    case AtomicOperation::bit_xor: return old ^ operand;
    case AtomicOperation::wrapping_increment: return old >= operand ? 0 : old + 1;
    case AtomicOperation::wrapping_decrement: return old == 0 || old > operand ? operand : old - 1;
    default: return combine_as(request, old, operand);
  }
}

}  // namespace emu
