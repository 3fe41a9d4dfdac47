// Marsaglia's generator xorwow, seeded as cuRAND seeds it.
#pragma once

#include <cstdint>

namespace emu {

struct Xorwow {
  uint32_t next() {
    const uint32_t mixed = shifted[0] ^ shifted[0] >> 2;
    for (int word = 0; word < 4; ++word) shifted[word] = shifted[word + 1];
    shifted[4] ^= shifted[4] << 4 ^ mixed ^ mixed << 1;
    return shifted[4] + (counter += stride);
  }

  static constexpr uint32_t stride = 362437;

  uint32_t counter;
  uint32_t shifted[5];
};

// A sequence begins 2^67 numbers after the one before it.
Xorwow seeded_xorwow(uint64_t seed, uint64_t sequence, uint64_t offset) noexcept;

}  // namespace emu
